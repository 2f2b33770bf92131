#include "testing/sample_project.h"

#include <fmt/core.h>

#include <filesystem>

#include "formats/base/os.h"
#include "formats/base/paths.h"

namespace ogrecook::testing {

std::string squareMeshXml(std::string_view material, int halfSide) {
    std::string vertices;
    for (const int corner : {0, 1, 2, 3}) {
        vertices += fmt::format(R"(<vertex><position x="{}" y="{}" z="0"/><texcoord u="0" v="0"/></vertex>)",
                                corner % 2 == 0 ? -halfSide : halfSide, corner < 2 ? -1 : 1);
    }
    return fmt::format(R"(<mesh><submeshes><submesh material="{}" usesharedvertices="false">
<faces count="2"><face v1="0" v2="1" v3="2"/><face v1="2" v2="1" v3="3"/></faces>
<geometry vertexcount="4"><vertexbuffer positions="true" texture_coords="1">{}</vertexbuffer></geometry>
</submesh></submeshes></mesh>)",
                       material, vertices);
}

std::string texturedMaterial(std::string_view name, std::string_view texture) {
    return fmt::format(
        "material {}\n{{\ntechnique\n{{\npass\n{{\nlighting off\ntexture_unit\n{{\ntexture {}\n}}\n}}\n}}\n}}\n", name,
        texture);
}

std::string greyTexture(uint8_t level) {
    return {0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, static_cast<char>(level)};
}

std::string sampleProjectFile(std::string_view cookKeys) {
    return fmt::format(R"(resources = ["overrides", "media"]
[[convert]]
input = "models/**/*.{{mesh.xml,3ds}}"
output = "meshes/{{dir}}/"
[[cook]]
input = "{{output}}/meshes/**/*.mesh"
output = "packs/{{stem}}.pack"
{}
)",
                       cookKeys);
}

void addSampleAsset(const TempFolder& project, std::string_view name, uint8_t level) {
    const std::string_view stem = fileNameOf(name);
    std::filesystem::create_directories(project / "overrides");
    project.write(fmt::format("models/{}.mesh.xml", name), squareMeshXml(stem));
    project.write(fmt::format("media/{}.material", name), texturedMaterial(stem, fmt::format("{}.tga", stem)));
    project.write(fmt::format("media/{}.tga", name), greyTexture(level));
}

std::map<std::string, std::string> snapshotOf(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::string path = entry.path().string();
        if (entry.is_regular_file() && !folderOf(path).ends_with("/.ogrecook")) {
            files[path.substr(folder.size() + 1)] = os::readFile(path).text();
        }
    }
    return files;
}

}  // namespace ogrecook::testing
