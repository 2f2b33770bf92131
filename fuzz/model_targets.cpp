// Whatever a model reader accepts must be writable, as binary and as XML, and then readable again.

#include "converters/import/import.h"
#include "converters/model/engine_fit.h"
#include "converters/model/number_audit.h"
#include "formats/archive/resources.h"
#include "formats/ogre_xml/ogre_xml.h"
#include "fuzz/target.h"
#include "testing/sample_models.h"

namespace ogrecook::fuzz {
namespace {

void readBackMesh(Mesh mesh) {
    Diagnostics diagnostics;
    MemorySink xml;
    writeMeshXml(mesh, xml);
    const Blob current = testing::meshBytes(mesh);
    mustSucceed([&] { readMesh(current, "written", diagnostics); });
    fitMeshToEngine(mesh, {1, 0, 0}, ByteOrder::Big, {}, diagnostics);
    mustSucceed([&] { readMesh(testing::meshBytes(mesh, MeshVersion::V1_30, ByteOrder::Big), "old", diagnostics); });
    // XML may refuse what binary tolerates, such as a weight that is not a number.
    readOgreXml(Blob::from(std::move(xml.bytes)), "written", diagnostics);
}

void readBackSkeleton(Skeleton skeleton) {
    Diagnostics diagnostics;
    MemorySink xml;
    writeSkeletonXml(skeleton, xml);
    fitSkeletonToEngine(skeleton, {}, {}, diagnostics);
    readSkeleton(testing::skeletonBytes(skeleton).bytes(), "written", diagnostics);
    readOgreXml(Blob::from(std::move(xml.bytes)), "written", diagnostics);
}

void importAndReadBack(SourceFormat format, const Blob& bytes, Job& job) {
    Resources nothing(job, {});
    const Model model = importModel({format, "input", bytes, "input"}, {}, nothing, job);
    if (job.diagnostics.hasErrors()) return;
    mustSucceed([&] {
        if (model.skeleton) readSkeleton(testing::skeletonBytes(*model.skeleton).bytes(), "written", job.diagnostics);
        if (!model.mesh) return;
        const Blob written = testing::meshBytes(*model.mesh);
        auditNumbers(readMesh(written, "written", job.diagnostics).mesh, written, "written", job.diagnostics);
        if (job.diagnostics.hasErrors()) throw Error(job.diagnostics.items().back());
    });
}

const Target kMeshTarget("mesh", [](const Blob& bytes, Job& job) {
    readBackMesh(readMesh(bytes, "input", job.diagnostics).mesh);
});

const Target kSkeletonTarget("skeleton", [](const Blob& bytes, Job& job) {
    readBackSkeleton(readSkeleton(bytes.bytes(), "input", job.diagnostics).skeleton);
});

const Target kXmlTarget("xml", [](const Blob& bytes, Job& job) {
    const std::variant<Mesh, Skeleton> read = readOgreXml(bytes, "input", job.diagnostics);
    if (const Mesh* mesh = std::get_if<Mesh>(&read)) return readBackMesh(*mesh);
    readBackSkeleton(std::get<Skeleton>(read));
});

const Target kThreeDsTarget("3ds",
                            [](const Blob& bytes, Job& job) { importAndReadBack(SourceFormat::ThreeDs, bytes, job); });

const Target kMilkshapeTarget("milkshape", [](const Blob& bytes, Job& job) {
    const bool binary = bytes.text().starts_with("MS3D");
    importAndReadBack(binary ? SourceFormat::MilkshapeBinary : SourceFormat::MilkshapeAscii, bytes, job);
});

}  // namespace
}  // namespace ogrecook::fuzz
