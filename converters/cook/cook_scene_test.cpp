#include "converters/cook/cook_scene.h"

#include <glm/geometric.hpp>

#include "converters/cook/cook_fixture.h"
#include "formats/scene/scene_file.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct SceneFolder : testing::CookFixture {
    SceneFolder() {
        sheet.subMeshes.at(0).material = "Gone";
        write("m.material", "material A {}\nmaterial B {}");
    }

    pack::Pack cookText(std::string_view content, std::string_view properties = {}) {
        write("sheet.mesh", testing::meshBytes(sheet).bytes());
        const std::string text = fmt::format(
            "<scene><nodes><node name='n'>{}</node></nodes><userData>{}</userData></scene>", content, properties);
        return cook([&](PackBuilder& builder) {
            cookScene(builder, scene::readScene(Blob::from(text), "a.scene", job.diagnostics));
        });
    }

    Mesh sheet = testing::skinnedSheet(2);
};

std::string_view materialOf(const pack::Pack& pack, pack::Index entityIndex) {
    const auto& entity = pack.at<pack::Entity>(entityIndex);
    const pack::Index own = pack[pack.at<pack::Mesh>(entity.mesh).submeshes].front().material;
    return pack.text(pack.at<pack::Material>(entity.materials.empty() ? own : pack[entity.materials].front()).name);
}

}  // namespace

TEST_CASE_FIXTURE(SceneFolder, "entities share a mesh, and a material that all override is not needed") {
    const pack::Pack pack = cookText(R"(<entity meshFile="sheet.mesh" material="A"/>
        <entity meshFile="SHEET.mesh"><subentities><subentity index="0" materialName="B"/></subentities></entity>
        <entity meshFile="hidden.mesh" visible="false"/>)");
    CHECK(job.diagnostics.items().empty());
    CHECK(pack.all<pack::Mesh>().size() == 1);
    CHECK(materialOf(pack, 0) == "A");
    CHECK(materialOf(pack, 1) == "B");
}

TEST_CASE_FIXTURE(SceneFolder, "one run names everything that is missing") {
    const pack::Pack pack = cookText(R"(<entity meshFile="sheet.mesh"/><entity name="e" meshFile="no.mesh"/>
        <trackTarget nodeName="nobody"/>)");
    for (const std::string_view code : {"ref/missing-material", "ref/missing-mesh", "ref/missing-node"})
        CHECK(job.diagnostics.count(code) == 1);
    CHECK(materialOf(pack, 1) == "(missing)");
}

TEST_CASE_FIXTURE(SceneFolder, "a manual level of detail brings its own mesh and material") {
    Mesh coarse = testing::skinnedSheet(1);
    coarse.subMeshes.at(0).material = "B";
    write("coarse.mesh", testing::meshBytes(coarse).bytes());
    sheet.subMeshes.at(0).material = "A";
    sheet.subMeshes.at(0).lods.resize(1);
    sheet.lods = {{500, "coarse.mesh"}};
    const pack::Pack pack = cookText("<entity meshFile='sheet.mesh'/>");
    const auto& level = pack.at<pack::MeshLevel>(0);
    CHECK(level.threshold == 500);
    CHECK(pack[level.submeshes].front().indices.count == 6);
    CHECK(pack.text(pack.at<pack::Material>(pack[level.submeshes].front().material).name) == "B");
}

TEST_CASE_FIXTURE(SceneFolder, "a patch passes through its corners and halfway to its middle control points") {
    const pack::Pack pack = cookText(R"(<userData><property name="patch" data="3 3"/>
        <property name="patchPoints" data="0 0 0, 1 0 4, 2 0 0,  0 1 0, 1 1 4, 2 1 0,  0 2 0, 1 2 4, 2 2 0"/></userData>)");
    const pack::Box bounds = pack.at<pack::Mesh>(0).bounds;
    CHECK(bounds.low == Vec3(0));
    CHECK(glm::distance(bounds.high, Vec3(2)) < 1e-6F);
    CHECK(testing::thrownBy([&] { cookText("<userData><property name='patch' data='4 3'/></userData>"); }).code ==
          "scene/bad-property");
}

TEST_CASE_FIXTURE(SceneFolder, "viewports name their cameras") {
    const pack::Pack pack = cookText("<camera name='Front'/><camera name='Top'/>",
                                     "<property name='viewport' data='camera=Top; rect=0.5 0 0.5 1; overlays=off'/>");
    const auto& viewport = pack.at<pack::Viewport>(0);
    CHECK(viewport.camera == 1);
    CHECK(viewport.rectangle == Vec4(0.5F, 0, 0.5F, 1));
    CHECK_FALSE(viewport.showsOverlays);
    CHECK(testing::thrownBy([&] { cookText("", "<property name='viewport' data='size=1'/>"); }).code ==
          "scene/bad-property");
}

}  // namespace ogrecook
