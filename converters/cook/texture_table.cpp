#include "converters/cook/texture_table.h"

#include <utility>

#include "converters/cook/texture_source.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/pack/texture_layout.h"

namespace ogrecook {
namespace {

Image chequerboard() {
    constexpr uint32_t kSide = 64;
    constexpr uint32_t kSquare = 8;
    Image image(kSide, kSide);
    for (uint32_t y = 0; y < kSide; ++y) {
        for (uint32_t x = 0; x < kSide; ++x) {
            uint8_t* pixel = image.at(x, y);
            pixel[0] = pixel[2] = (x / kSquare + y / kSquare) % 2 == 0 ? 255 : 0;
            pixel[3] = 255;
        }
    }
    return image;
}

}  // namespace

struct TextureTable::Request {
    std::function<TextureSource()> load;
    pack::Index index = 0;
};

TextureTable::TextureTable(CookContext& context) : context_(context) {}
TextureTable::~TextureTable() = default;

pack::Index TextureTable::named(std::string_view name, const Referrer& referrer, TextureOptions options) {
    const bool wantsCube = std::exchange(options.cube, false);
    if (std::optional<File> file = locate(name)) return addFiles(name, {std::move(*file)}, options);
    if (wantsCube) {
        const std::string_view stem = withoutExtension(name);
        std::vector<std::string> faces;
        for (const std::string_view side : {"rt", "lf", "up", "dn", "fr", "bk"})
            faces.push_back(fmt::format("{}_{}{}", stem, side, name.substr(stem.size())));
        if (std::ranges::any_of(faces, [&](const std::string& face) { return locate(face).has_value(); }))
            return cube(faces, referrer, options);
    }
    context_.reportMissing("texture", name, referrer);
    return placeholder();
}

pack::Index TextureTable::cube(std::span<const std::string> faces, const Referrer& referrer, TextureOptions options) {
    std::vector<File> files;
    for (const std::string& face : faces) {
        if (std::optional<File> file = locate(face)) {
            files.push_back(std::move(*file));
        } else {
            context_.reportMissing("texture", face, referrer);
        }
    }
    return files.size() == pack::kCubeFaces ? addFiles(faces.front(), std::move(files), options) : placeholder();
}

pack::Index TextureTable::add(const Resource& file, TextureOptions options) {
    return addFiles(file.path, {fileOf(file)}, options);
}

pack::Index TextureTable::add(std::string_view name, Image image, TextureOptions options) {
    return add(
        name, [held = std::move(image)]() mutable { return std::move(held); }, options);
}

pack::Index TextureTable::add(std::string_view name, std::function<Image()> make, TextureOptions options) {
    return enqueue(name, {[this, make = std::move(make), options] {
                       std::vector<Image> faces;
                       faces.push_back(make());
                       return sourceFromImages(std::move(faces), options, context_.options);
                   }});
}

pack::Index TextureTable::placeholder() {
    if (placeholder_ == pack::kNone) placeholder_ = add("(missing)", chequerboard(), {.exact = true});
    return placeholder_;
}

void TextureTable::embed(std::string_view name, Blob contents, std::string_view modelFile) {
    embedded_[toLower(name)] = {fmt::format("{}/{}", modelFile, name), [contents] { return contents; }};
}

std::optional<TextureTable::File> TextureTable::locate(std::string_view name) const {
    if (const auto found = embedded_.find(toLower(name)); found != embedded_.end()) return found->second;
    if (const std::optional<Resource> resource = context_.resources.find(name)) return fileOf(*resource);
    return {};
}

TextureTable::File TextureTable::fileOf(const Resource& resource) const {
    return {resource.file, [this, resource] { return context_.resources.read(resource); }};
}

pack::Index TextureTable::addFiles(std::string_view name, std::vector<File> files, TextureOptions options) {
    std::string places;
    for (const File& file : files) places.append(file.place).push_back('\n');
    const auto [entry, isNew] = byFiles_.try_emplace({std::move(places), options});
    if (!isNew) return entry->second;

    auto load = [this, files = std::move(files), options] {
        if (files.size() == 1)
            return sourceFromFile(files[0].read().bytes(), files[0].place, options, context_.options);
        std::vector<Image> faces(files.size());
        parallelFor(files.size(), [&](size_t i) { faces[i] = decodeImage(files[i].read().bytes(), files[i].place); });
        return sourceFromImages(std::move(faces), options, context_.options);
    };
    return entry->second = enqueue(name, {std::move(load)});
}

pack::Index TextureTable::enqueue(std::string_view name, Request request) {
    pack::Texture texture;
    texture.name = context_.writer.addText(name);
    request.index = context_.writer.add(texture);
    return requests_.emplace_back(std::move(request)).index;
}

void TextureTable::finish() {
    // Enough to keep the threads busy, yet few enough that decoded pictures never outweigh the pack by much.
    constexpr size_t kBatchSize = 48;
    const std::vector<Request> requests = std::exchange(requests_, {});
    for (size_t first = 0; first < requests.size(); first += kBatchSize)
        makeTextures(std::span(requests).subspan(first, std::min(kBatchSize, requests.size() - first)));
}

void TextureTable::makeTextures(std::span<const Request> requests) {
    std::vector<TextureSource> sources(requests.size());
    std::vector<std::string> digests(requests.size());
    parallelFor(requests.size(), [&](size_t i) {
        sources[i] = requests[i].load();
        digests[i] = sources[i].digest();
    });

    std::vector<std::span<uint8_t>> storage(requests.size());
    for (size_t i = 0; i < requests.size(); ++i) {
        pack::Texels& texels = texelsByDigest_[digests[i]];
        pack::Texture layout = sources[i].layout;
        if (texels.empty()) {
            const auto reserved = context_.writer.reserve<uint8_t, pack::Heap::Texels>(pack::texelBytes(layout));
            texels = reserved.run;
            storage[i] = reserved.values;
        }
        pack::Texture& record = context_.writer.all<pack::Texture>()[requests[i].index];
        layout.name = record.name;
        layout.texels = texels;
        record = layout;
    }
    parallelFor(requests.size(), [&](size_t i) {
        if (!storage[i].empty()) encodeTexture(std::move(sources[i]), storage[i]);
    });
}

}  // namespace ogrecook
