// No name inside an asset or an archive leads outside the input's folder, the resource paths or the output folder.

#include "formats/base/os.h"
#include "formats/image/encode.h"
#include "testing/sample_models.h"
#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

// An asset in which @ stands for the way to the folder of secrets.
struct Reaching {
    std::string command;
    std::string file;
    std::string text;
    std::string output;
};

std::vector<Reaching> reachingAssets() {
    const std::string triangle = "usemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    std::string skinned = testing::squareMeshXml("BaseWhite");
    skinned.insert(skinned.rfind("</mesh>"), R"(<skeletonlink name="@/secret.skeleton"/>)");
    return {
        {"convert", "a.obj", "mtllib @/secret.mtl\n" + triangle, "a.mesh"},
        {"convert", "a.x", R"(xof 0303txt 0032
            Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0;;
            Material { 1;1;1;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "@/secret.png"; } } } }
            )",
         "a.obj"},
        {"convert", "a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "@/secret.bin", "byteLength": 36}]})",
         "a.mesh"},
        {"convert", "a.mesh.xml", skinned, "a.glb"},
        {"cook", "a.scene", R"(<scene><nodes><node><entity meshFile="@/secret.mesh"/></node></nodes></scene>)",
         "a.pack"},
        {"cook", "a.cfg", "PageSource=Heightmap\nHeightmap.image=@/secret.png\nPageSize=17\nTileSize=17\n", "a.pack"},
        {"check", "a.material", "import * from \"@/secret.material\"\nmaterial Mine : Secret {}"},
        {"check", "a.material", testing::texturedMaterial("Mine", "\"@/secret.png\"")},
    };
}

std::string replacingAll(std::string text, std::string_view part, std::string_view replacement) {
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size())) {
        text.replace(at, part.size(), replacement);
    }
    return text;
}

void writeSecrets(const testing::TempFolder& folder) {
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("secrets/secret.bin", asBytes(corners));
    folder.write("secrets/secret.mtl", "newmtl m\nKd 1 0 0\n");
    folder.write("secrets/secret.png", encodePng(Image(17, 17)));
    folder.write("secrets/secret.material", "material Secret {}");
    folder.write("secrets/secret.skeleton", testing::skeletonBytes(testing::animatedSkeleton(2, 1, 2)).bytes());
    folder.write("square.mesh.xml", testing::squareMeshXml("BaseWhite"));
    REQUIRE(testing::runOgrecook({"convert", "square.mesh.xml", "-o", "secrets/secret.mesh"}, folder.path()).status ==
            0);
}

}  // namespace

TEST_CASE("a name in an asset reads nothing outside its folder and the resource paths") {
    const testing::TempFolder folder;
    writeSecrets(folder);
    const auto secrets = testing::snapshotOf(folder / "secrets");
    for (const Reaching& asset : reachingAssets()) {
        for (const std::string& way : {std::string("../secrets"), folder / "secrets"}) {
            const std::string input = folder.write("in/" + asset.file, replacingAll(asset.text, "@", way));
            INFO(asset.file, " by ", way);
            std::vector<std::string> arguments{asset.command, input};
            if (!asset.output.empty()) arguments.insert(arguments.end(), {"-o", "out/" + asset.output});
            const auto missesSecret = [&] {
                const testing::ProcessResult result = testing::runOgrecook(arguments, folder.path());
                const std::string said = result.out + result.err;
                return testing::contains(said, "[ref/") || testing::contains(said, "could not open");
            };
            CHECK(missesSecret());
            CHECK(!folder.has("out/secret.png"));
            arguments.insert(arguments.end(), {"-I", "secrets"});
            CHECK(!missesSecret());
            testing::runProgram({"rm", "-rf", "in", "out"}, folder.path());
        }
    }
    CHECK(testing::snapshotOf(folder / "secrets") == secrets);
}

TEST_CASE("a member of an archive writes nothing outside the output folder") {
    const testing::TempFolder folder;
    folder.write("maps/aa/bb/cc/hall.bsp",
                 os::readFile(testing::sourcePath("testdata/showcase/worlds/maps/hall.bsp")).bytes());
    REQUIRE(testing::runProgram({"zip", "-D", "-r", "plain.zip", "maps"}, folder.path()).status == 0);
    const testing::TempFolder project;
    project.write("a/b/maps.pk3", replacingAll(folder.read("plain.zip"), "aa/bb/cc", "../../.."));
    project.write("a/b/ogrecook.toml",
                  "version = 1\nresources = ['maps.pk3']\n[[cook]]\ninput = '**/*.bsp'\nallow-missing = true\n");
    testing::runOgrecook({"cook", "maps.pk3", "--allow-missing", "-o", "out/"}, project / "a/b");
    testing::runOgrecook({"build"}, project / "a/b");
    CHECK(project.has("a/b/out/hall.pack"));
    for (const auto& file : testing::snapshotOf(project.path())) {
        const std::string& path = file.first;
        const bool allowed = path.starts_with("a/b/out/") || path.starts_with("a/b/build/") || !path.ends_with(".pack");
        CHECK_MESSAGE(allowed, path);
    }
}

}  // namespace ogrecook
