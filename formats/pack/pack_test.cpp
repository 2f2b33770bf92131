#include "formats/pack/pack.h"

#include "formats/base/os.h"
#include "formats/base/parallel.h"
#include "formats/pack/container.h"
#include "formats/pack/describe.h"
#include "formats/pack/texture_layout.h"
#include "testing/pack_sketch.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::pack {
namespace {

using testing::contains;
using testing::PackSketch;

struct Remark {
    static constexpr TableId kTable{"TEST", 1};
    Text text;
    Array<float> numbers;
};

struct NewerRemark : Remark {
    static constexpr TableId kTable{"TEST", 2};
};

PackSketch texturedSquare() {
    PackSketch sketch;
    sketch.add(testing::rectangle(0, 0, 1, 1), sketch.material({}, {sketch.layer(1, {testing::kRed})}));
    return sketch;
}

Diagnostic refusalOf(const Bytes& bytes) {
    return testing::thrownBy([&] { const Pack pack(Blob::from(bytes), "x.pack"); });
}

Diagnostic refusalAfter(const std::function<void(Writer&)>& spoil) {
    PackSketch sketch = texturedSquare();
    spoil(sketch.writer);
    return refusalOf(sketch.writer.finishWhole());
}

TEST_CASE("a pack gives back its records and runs in place") {
    Writer writer;
    writer.add(Remark{writer.addText("first")});
    const Index second = writer.add(Remark{writer.addText("zwölf"), writer.addArray(std::array{1.5F, -2.0F})});
    const Blob file = Blob::from(writer.finishWhole());
    const Pack pack(file, "x.pack");

    const auto& remark = pack.at<Remark>(second);
    CHECK(pack.all<Remark>().size() == 2);
    CHECK(pack.text(remark.text) == "zwölf");
    CHECK(pack[remark.numbers][1] == -2.0F);
    CHECK(pack.all<Mesh>().empty());
    const std::ptrdiff_t offset = asBytes(pack[remark.numbers]).data() - file.data();
    CHECK((offset > 0 && offset < static_cast<std::ptrdiff_t>(file.size()) && offset % kHeapAlignment == 0));

    CHECK(testing::thrownBy([&] { (void)pack.at<Remark>(2); }).code == "pack/bad-reference");
    CHECK(testing::thrownBy([&] { (void)pack[Range<Remark>{kNone, 2}]; }).code == "pack/bad-reference");
    CHECK(testing::thrownBy([&] { (void)pack[Array<float>{kNone, kNone}]; }).code == "pack/bad-reference");
    CHECK(testing::thrownBy([&] { (void)pack.all<NewerRemark>(); }).code == "pack/version");
}

TEST_CASE("a compressed pack holds the same, in the same bytes on any thread count") {
    std::vector<uint32_t> numbers(1200000);  // more than one zstd frame
    for (size_t index = 0; index < numbers.size(); ++index) numbers[index] = index % 1001;
    const auto written = [&](unsigned threads, Compression compression) {
        setThreadCount(threads);
        Writer writer;
        writer.addText("a chunk before the large one");
        writer.addArray(numbers);
        return writer.finishWhole(compression);
    };
    const Bytes compressed = written(1, Compression::Zstd);
    CHECK(asText(compressed) == asText(written(3, Compression::Zstd)));
    const Pack plain(Blob::from(written(1, Compression::None)), "plain.pack");
    const Pack inflated(Blob::from(compressed), "small.pack");
    CHECK(inflated.fileSize() < plain.fileSize() / 10);
    CHECK((asText(inflated.heap(Heap::Data)) == asText(plain.heap(Heap::Data))));
}

TEST_CASE("a change to any byte of a pack is refused") {
    for (const Compression compression : {Compression::None, Compression::Zstd}) {
        const Bytes sound = texturedSquare().writer.finishWhole(compression);
        size_t accepted = 0;
        for (size_t at = 0; at < sound.size(); ++at) {
            Bytes damaged = sound;
            damaged[at] ^= 1U << at % 8;
            accepted += refusalOf(damaged).code.empty() ? 1 : 0;
        }
        CHECK(accepted == 0);
        const auto outcome = testing::parseDamaged(sound, [](const Blob& bytes) {
            describePack({testing::resealed(bytes), "x.pack"});
        });
        CHECK(outcome.truncationsAccepted == 0);
    }
}

TEST_CASE("a damaged pack is refused with the cause") {
    const Bytes sound = texturedSquare().writer.finishWhole();
    CHECK(refusalOf({'h', 'i'}).code == "pack/not-a-pack");
    CHECK(refusalOf({sound.begin(), sound.end() - 1}).code == "file/truncated");

    Bytes bytes = sound;
    bytes.back() ^= 1U;
    CHECK(refusalOf(bytes).message == "section TEXL does not match its checksum");
    CHECK(refusalOf(bytes).place.offset == sound.size() - kHeapAlignment);

    bytes = sound;
    bytes[offsetof(FileHeader, version)] = 2;
    CHECK(refusalOf(bytes).code == "pack/version");

    bytes = sound;
    bytes.erase(std::find(bytes.begin(), bytes.end(), '\r'));
    CHECK(contains(refusalOf(bytes).message, "as text"));
}

TEST_CASE("records that make no sense are refused by section and number") {
    CHECK(refusalAfter([](Writer&) {}).code.empty());
    CHECK(refusalAfter([](Writer& writer) {
              writer.all<Submesh>()[0].indices = writer.addStream(std::array{0U, 1U, 4U});
          }).message == "record 0 of section SUBM has an index beyond its vertices");
    CHECK(contains(refusalAfter([](Writer& writer) { writer.all<Node>()[0].parent = 0; }).message, "after its parent"));
    CHECK(contains(refusalAfter([](Writer& writer) { writer.all<Entity>()[0].mesh = 1; }).message,
                   "end of section MESH"));
    CHECK(
        contains(refusalAfter([](Writer& writer) { writer.all<Texture>()[0].width = 2; }).message, "number of texels"));
    CHECK(contains(refusalAfter([](Writer& writer) { writer.all<VertexSet>()[0].normals.count = 3; }).message,
                   "lengths"));
    CHECK(contains(refusalAfter([](Writer& writer) { writer.all<Pass>()[0].alphaTest = Comparison{8}; }).message,
                   "does not know"));
}

TEST_CASE("the levels of a texture lie face by face") {
    const Texture flat{.width = 5, .height = 3, .levels = 3};
    CHECK(fullLevelCount(5, 3) == 3);
    CHECK(surfaceOf(flat, 0, 1).offset == 5 * 3 * 4);
    CHECK(texelBytes(flat) == (5 * 3 + 2 * 1 + 1) * 4);
    const Texture cube{.format = TexelFormat::Bc1, .width = 8, .height = 8, .levels = 4, .faces = kCubeFaces};
    CHECK(surfaceOf(cube, 2, 1).offset == (2 * (4 + 1 + 1 + 1) + 4) * 8);
}

TEST_CASE("the kept pack of format version 1 opens and is described") {
    const Pack pack(os::readFile(testing::sourcePath("testdata/packs/version-1/features.pack")), "features.pack");
    const Value facts = describePack(pack);
    CHECK(facts["compressed"].flag());
    CHECK(facts["entities"].integer() == 20);
    CHECK(facts["cameras"].items().at(0).text() == "main");
    CHECK(facts["meshes"].items().at(0)["triangles"].integer() == 2);
    CHECK(facts["textures"].items().at(16)["format"].text() == "BC1");
    CHECK(facts["textures"].items().at(16)["bytes"].integer() == (4 + 1 + 1 + 1) * 8);
    CHECK(facts["sections"].items().size() == 19);
}

}  // namespace
}  // namespace ogrecook::pack
