#include <algorithm>

#include "formats/base/text.h"
#include "formats/mesh/mesh_reading.h"

namespace ogrecook {
namespace {

// Scripts have no way to escape a quotation mark, and need none around a plain word.
std::string scriptWord(std::string name) {
    std::replace(name.begin(), name.end(), '"', '\'');
    std::replace(name.begin(), name.end(), '\r', ' ');
    while (name.ends_with('\\')) name.pop_back();
    const bool plain = !name.empty() && name.find_first_of(" \t{}:$") == std::string::npos &&
                       name.find("//") == std::string::npos && name.find("/*") == std::string::npos;
    return plain ? name : '"' + name + '"';
}

std::string readColourWords(ChunkReader& reader) {
    const auto colour = reader.read<Vec3>();
    return fmt::format("{} {} {}", colour.r, colour.g, colour.b);
}

}  // namespace

std::string readEmbeddedMaterial(ChunkReader& reader) {
    reader.describe("an embedded material");
    std::string script = fmt::format("material {}\n{{\n    technique\n    {{\n        pass\n        {{\n",
                                     scriptWord(reader.readLine()));
    const auto line = [&](std::string_view text) { script += fmt::format("            {}\n", text); };
    line("ambient " + readColourWords(reader));
    line("diffuse " + readColourWords(reader));
    const std::string specular = readColourWords(reader);
    line(fmt::format("specular {} {}", specular, reader.read<float>()));
    while (reader.enter(MeshChunk::TextureLayer)) {
        const std::string texture = reader.readLine();
        if (trim(texture).empty()) continue;
        line("texture_unit");
        line("{");
        line("    texture " + scriptWord(texture));
        line("}");
    }
    return script + "        }\n    }\n}\n";
}

}  // namespace ogrecook
