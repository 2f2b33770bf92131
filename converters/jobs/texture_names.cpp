#include "converters/jobs/texture_names.h"

#include <algorithm>

#include "converters/jobs/batch.h"
#include "formats/base/hash.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/script/writing.h"

namespace ogrecook {
namespace {

bool isTaken(const std::string& path, const Blob& contents, bool replace) {
    const std::span<const Job> earlier = awaitEarlierJobs();
    if (!isFile(path) || os::readFile(path) == contents) return false;
    return !replace || std::ranges::any_of(earlier, [&](const Job& job) {
        return std::ranges::binary_search(job.outputs.published(), path);
    });
}

void renameInScript(std::string& text, const std::string& name, const std::string& newName) {
    const std::string line = "texture " + script::writeWord(name) + '\n';
    for (size_t at = text.find(line); at != std::string::npos; at = text.find(line, at + 1)) {
        text.replace(at, line.size(), "texture " + script::writeWord(newName) + '\n');
    }
}

}  // namespace

void avoidTakenTextureNames(Model& model, const std::string& source, std::string_view folder, bool replace,
                            Diagnostics& diagnostics) {
    constexpr size_t kSuffixDigits = 8;
    for (EmbeddedTexture& texture : model.textures) {
        const std::string path = joinPath(folder, texture.name);
        if (!isTaken(path, texture.contents, replace)) continue;
        const std::string digest = contentDigest(texture.contents.bytes());
        const std::string name =
            fmt::format("{}-{}{}", stemOf(texture.name), digest.substr(0, kSuffixDigits), extensionOf(texture.name));
        diagnostics.note("output/renamed", {source},
                         fmt::format("its texture is written as {}, since {} is another picture", name, path));
        renameInScript(model.materialScript, texture.name, name);
        texture.name = name;
    }
}

}  // namespace ogrecook
