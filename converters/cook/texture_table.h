#pragma once

#include <functional>

#include "converters/cook/cook_context.h"
#include "formats/image/image.h"

namespace ogrecook {

struct TextureOptions {
    static constexpr uint32_t kAllLevels = 32;

    uint32_t maxLevels = kAllLevels;  // 1 for no mipmaps
    bool exact = false;               // neither compressed nor shrunk: lightmaps, glyph atlases
    bool cube = false;                // a name that no file has stands for six: sky_rt.jpg, sky_lf.jpg...
    bool greyIsAlpha = false;
    bool srgb = false;  // converted to linear light

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of the comparison for a pointer
    auto operator<=>(const TextureOptions&) const = default;
};

// Gives out the indices of a pack's textures at once, and makes the textures later, all in parallel. Those with
// equal texels share them.
class TextureTable {
public:
    explicit TextureTable(CookContext& context);
    ~TextureTable();

    // By OGRE's name. One that is missing is reported, and gives the placeholder.
    pack::Index named(std::string_view name, const Referrer& referrer, TextureOptions options = {});
    // From six names: +X, -X, +Y, -Y, +Z, -Z.
    pack::Index cube(std::span<const std::string> faces, const Referrer& referrer, TextureOptions options = {});
    pack::Index add(const Resource& file, TextureOptions options = {});
    pack::Index add(std::string_view name, Image image, TextureOptions options = {});
    // `make` is called by finish(), on any thread.
    pack::Index add(std::string_view name, std::function<Image()> make, TextureOptions options = {});
    // A magenta and black chequerboard.
    pack::Index placeholder();

    // An image file that a model carries. It hides resources of its name.
    void embed(std::string_view name, Blob contents, std::string_view modelFile);

    void finish();

private:
    struct Request;
    struct File {
        std::string place;  // unique
        std::function<Blob()> read;
    };

    std::optional<File> locate(std::string_view name) const;
    File fileOf(const Resource& resource) const;
    pack::Index addFiles(std::string_view name, std::vector<File> files, TextureOptions options);
    pack::Index enqueue(std::string_view name, Request request);
    void makeTextures(std::span<const Request> requests);

    CookContext& context_;
    std::vector<Request> requests_;
    std::map<std::pair<std::string, TextureOptions>, pack::Index> byFiles_;
    std::map<std::string, pack::Texels> texelsByDigest_;
    std::map<std::string, File> embedded_;
    pack::Index placeholder_ = pack::kNone;
};

}  // namespace ogrecook
