#include "converters/import/texture_set.h"

#include <algorithm>

#include "converters/import/names.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"
#include "formats/image/resize.h"

namespace ogrecook {
namespace {

constexpr size_t kDosStemLength = 8;

// Whether DOS or an exporter, allowed eight letters, could have made `stem` of `longStem`. Both are in lower case.
bool isShortFormOf(std::string_view stem, std::string_view longStem) {
    const size_t tilde = stem.rfind('~');
    if (tilde == std::string_view::npos) return stem.size() >= kDosStemLength && longStem.starts_with(stem);
    std::string letters(longStem);
    std::erase_if(letters, [](char c) { return c == ' ' || c == '.'; });
    return tilde > 0 && letters.starts_with(stem.substr(0, tilde));
}

// Scripts have no escapes, and take a dollar for a variable.
std::string quotable(std::string_view fileName) {
    std::string name = readableName(fileName);
    std::ranges::replace_if(
        name, [](char c) { return c == '"' || c == '$' || c == '\\' || c == ':'; }, '_');
    return name;
}

Image withBrightnessAsAlpha(Image colour, Image opacity) {
    const uint32_t width = std::max(colour.width, opacity.width);
    const uint32_t height = std::max(colour.height, opacity.height);
    const bool hasOwnAlpha = !isOpaque(opacity);
    colour = resizeImage(colour, width, height);
    opacity = resizeImage(opacity, width, height);
    for (size_t pixel = 0; pixel < colour.pixels.size(); pixel += kRgbaBytes) {
        const uint8_t* source = &opacity.pixels[pixel];
        colour.pixels[pixel + 3] = hasOwnAlpha ? source[3] : (source[0] + source[1] + source[2]) / 3;
    }
    return colour;
}

}  // namespace

TextureSet::TextureSet(std::string file, Resources& resources, Diagnostics& diagnostics)
    : file_(std::move(file)), resources_(resources), diagnostics_(diagnostics) {}

std::optional<Resource> TextureSet::searchShortened(std::string_view fileName) {
    const std::string stem = toLower(stemOf(fileName));
    const std::string extension = extensionOf(fileName);
    std::vector<std::string> extensions{extension};
    if (extension == ".jpe" || extension == ".jpg") extensions.emplace_back(".jpeg");
    if (extension == ".tif") extensions.emplace_back(".tiff");

    std::map<std::string, Resource> matches;  // copies under one name are one match
    for (const std::string& ending : extensions) {
        const auto [listed, isNew] = filesByEnding_.try_emplace(ending);
        if (isNew) {
            for (Resource& file : resources_.list(ending)) {
                std::string longStem = toLower(stemOf(file.path));
                listed->second.emplace_back(std::move(longStem), std::move(file));
            }
        }
        for (const auto& [longStem, file] : listed->second) {
            if (isShortFormOf(stem, longStem)) matches.emplace(longStem + ending, file);
        }
    }
    if (matches.size() > 1) {
        std::vector<std::string> names;
        names.reserve(matches.size());
        for (const auto& [name, resource] : matches) names.push_back(resource.path);
        fail("ref/ambiguous-texture", {file_},
             fmt::format("the texture name '{}' is cut short, and fits several files: {}", fileName, join(names, ", ")),
             fmt::format("copy the right one to '{}'", fileName));
    }
    if (matches.empty()) return std::nullopt;
    return matches.begin()->second;
}

std::optional<Resource> TextureSet::search(const std::string& path) {
    if (auto found = resources_.find(path)) return found;

    const std::string_view fileName = fileNameOf(path);
    std::optional<Resource> found = searchShortened(fileName);
    for (const char* extension : {".png", ".jpg", ".tga", ".dds", ".bmp", ".pcx"}) {
        if (!found) found = resources_.find(std::string(withoutExtension(path)) + extension);
    }
    if (found) {
        diagnostics_.note("import/texture-name", {file_},
                          fmt::format("the texture '{}' is taken to be '{}'", fileName, found->path));
    } else {
        diagnostics_.warning("ref/missing-texture", {file_}, fmt::format("the texture '{}' was not found", fileName),
                             "add its folder with -I");
    }
    return found;
}

const EmbeddedTexture& TextureSet::load(const ImageReference& image) {
    std::string path = readableName(image.name);
    std::ranges::replace(path, '\\', '/');
    const auto [entry, isNew] = loaded_.try_emplace(path, EmbeddedTexture{quotable(fileNameOf(path)), image.embedded});
    if (isNew && image.embedded.empty()) {
        if (const auto found = search(path)) {
            entry->second = {quotable(fileNameOf(found->path)), resources_.read(*found)};
        }
    }
    return entry->second;
}

std::string TextureSet::keep(const EmbeddedTexture& texture) {
    if (texture.contents.empty()) return texture.name;
    // Files of one name from several folders are about to share one.
    std::string name = texture.name;
    for (size_t number = 2;; ++number) {
        const auto rival = std::ranges::find_if(
            textures_, [&](const EmbeddedTexture& other) { return equalsIgnoringCase(other.name, name); });
        if (rival == textures_.end()) break;
        if (rival->contents == texture.contents) return rival->name;
        name = fmt::format("{}_{}{}", stemOf(texture.name), number, extensionOf(texture.name));
    }
    textures_.push_back({name, texture.contents});
    return name;
}

std::string TextureSet::add(const ImageReference& image) { return keep(load(image)); }

std::optional<std::string> TextureSet::addWithAlpha(const ImageReference& colour, const ImageReference& opacity) {
    const EmbeddedTexture& mask = load(opacity);
    const EmbeddedTexture* base = colour.name.empty() ? nullptr : &load(colour);
    if (mask.contents.empty() || (base && base->contents.empty())) return std::nullopt;
    try {
        Image maskImage;
        Image baseImage(1, 1);
        std::ranges::fill(baseImage.pixels, UINT8_MAX);
        parallelFor(base && base != &mask ? 2 : 1, [&](size_t i) {
            const EmbeddedTexture& source = i == 0 ? mask : *base;
            (i == 0 ? maskImage : baseImage) = decodeImage(source.contents.bytes(), source.name);
        });
        if (base == &mask && !isOpaque(maskImage)) return keep(mask);
        const Image image = withBrightnessAsAlpha(base == &mask ? maskImage : baseImage, maskImage);
        const std::string name = fmt::format("{}+{}.png", base ? stemOf(base->name) : "white", stemOf(mask.name));
        return keep({name, Blob::from(encodePng(image))});
    } catch (const Error& error) {
        diagnostics_.warning("import/opacity-map", {file_},
                             fmt::format("the opacity map '{}' is left out: {}: {}", mask.name,
                                         error.diagnostic().place.file, error.diagnostic().message));
        return std::nullopt;
    }
}

}  // namespace ogrecook
