#include "converters/jobs/texture_names.h"

#include <map>

#include "formats/base/hash.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

// Jobs that run side by side cannot see each other's outputs on disk, so they meet here.
bool claimTexturePath(const std::string& path, const std::string& source, const std::string& digest) {
    struct Claim {
        std::string source;
        std::string digest;
    };
    static std::mutex mutex;
    static std::map<std::string, Claim> claims;
    const std::lock_guard lock(mutex);
    Claim& claim = claims.try_emplace(absolutePath(path), Claim{source, digest}).first->second;
    if (claim.source == source) claim.digest = digest;
    return claim.digest == digest;
}

void renameInScript(std::string& script, const std::string& name, const std::string& newName) {
    for (const std::string_view quote : {"", "\""}) {
        const std::string line = fmt::format("texture {0}{1}{0}\n", quote, name);
        for (size_t at = script.find(line); at != std::string::npos; at = script.find(line, at + 1)) {
            script.replace(at, line.size(), fmt::format("texture {0}{1}{0}\n", quote, newName));
        }
    }
}

}  // namespace

void avoidTakenTextureNames(Model& model, const std::string& source, std::string_view folder,
                            Diagnostics& diagnostics) {
    constexpr size_t kSuffixDigits = 8;
    for (EmbeddedTexture& texture : model.textures) {
        const std::string path = joinPath(folder, texture.name);
        const std::string digest = contentDigest(texture.contents.bytes());
        const bool isFree = !isFile(path) || os::readFile(path) == texture.contents;
        if (isFree && claimTexturePath(path, source, digest)) continue;
        const std::string name =
            fmt::format("{}-{}{}", stemOf(texture.name), digest.substr(0, kSuffixDigits), extensionOf(texture.name));
        diagnostics.note("output/renamed", {source},
                         fmt::format("its texture is written as {}, since {} is another picture", name, path));
        renameInScript(model.materialScript, texture.name, name);
        texture.name = name;
    }
}

}  // namespace ogrecook
