#include "converters/check/checkers.h"

#include "converters/check/model_rules.h"
#include "converters/check/scene_rules.h"
#include "converters/quake3/inspect.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"

namespace ogrecook::check {
namespace {

void checkImage(const Blob& contents, const Resources& /*resources*/, EngineVersion /*version*/, CheckedFile& file) {
    try {
        decodeSurfaces(contents.bytes(), file.name());
    } catch (const Error& error) {
        // The engine's codecs know kinds of image that ours do not.
        if (error.diagnostic().code != "image/unsupported") throw;
        file.diagnostics.note("image/unsupported", error.diagnostic().place,
                              "not checked: " + error.diagnostic().message);
    }
}

struct CheckerRow {
    std::string_view ending;
    FileChecker check;
};

constexpr CheckerRow kFileCheckers[] = {
    {".mesh", checkMeshFile},        {".skeleton", checkSkeletonFile}, {".mesh.xml", checkXmlFile},
    {".skeleton.xml", checkXmlFile}, {".scene", checkSceneFile},
};

}  // namespace

FileChecker checkerFor(std::string_view path) {
    for (const CheckerRow& row : kFileCheckers) {
        if (endsWithIgnoringCase(path, row.ending)) return row.check;
    }
    return hasImageExtension(path) ? checkImage : nullptr;
}

bool refersToAssets(std::string_view path) {
    return quake3::Checker::checks(path) || (checkerFor(path) != nullptr && !hasImageExtension(path));
}

}  // namespace ogrecook::check
