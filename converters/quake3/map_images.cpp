#include "converters/quake3/map_images.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/base/parallel.h"
#include "formats/image/decode.h"
#include "formats/pack/worlds.h"

namespace ogrecook::quake3 {
namespace {

Image gridImage() {
    constexpr uint32_t kSide = 16;
    constexpr uint8_t kDark = 32;
    Image image(kSide, kSide);
    std::ranges::fill(image.pixels, UINT8_MAX);
    for (uint32_t y = 1; y + 1 < kSide; ++y) {
        for (uint32_t x = 1; x + 1 < kSide; ++x) std::fill_n(image.at(x, y), 3, kDark);
    }
    return image;
}

// Fog thickens with the square root of the distance through it.
Image fogImage() {
    Image image(std::lround(0.5F / pack::kFogMargin.x), std::lround(1 / pack::kFogMargin.y));
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5F) / Vec2(image.width, image.height) - pack::kFogMargin;
            const float share = std::clamp(at.y / pack::kFogShareSpan, 0.0F, 1.0F);
            const float density = std::sqrt(std::clamp(at.x * pack::kFogReach * share, 0.0F, 1.0F));
            std::fill_n(image.at(x, y), kRgbaBytes, UINT8_MAX - static_cast<uint8_t>(density * UINT8_MAX));
        }
    }
    return image;
}

Image asLightmap(Image image, uint32_t shift) {
    for (size_t i = 0; i < image.pixels.size(); i += kRgbaBytes) {
        brighten(&image.pixels[i], shift);
        image.pixels[i + 3] = UINT8_MAX;
    }
    return image;
}

// Each new texel is the mean of four point samples. A better filter would be softer than the game's picture.
Image withPowerOfTwoSides(Image image) {
    if (std::has_single_bit(image.width) && std::has_single_bit(image.height)) return image;
    Image shrunk(std::bit_floor(image.width), std::bit_floor(image.height));
    const auto quarterPoints = [](uint64_t at, uint64_t oldSide, uint64_t newSide) {
        return std::array{(4 * at + 1) * oldSide / (4 * newSide), (4 * at + 3) * oldSide / (4 * newSide)};
    };
    for (uint32_t y = 0; y < shrunk.height; ++y) {
        const auto [top, bottom] = quarterPoints(y, image.height, shrunk.height);
        for (uint32_t x = 0; x < shrunk.width; ++x) {
            const auto [left, right] = quarterPoints(x, image.width, shrunk.width);
            for (size_t channel = 0; channel < kRgbaBytes; ++channel) {
                shrunk.at(x, y)[channel] = (image.at(left, top)[channel] + image.at(right, top)[channel] +
                                            image.at(left, bottom)[channel] + image.at(right, bottom)[channel]) /
                                           4;
            }
        }
    }
    return shrunk;
}

}  // namespace

void brighten(uint8_t* rgb, uint32_t shift) {
    const uint32_t peak = std::max({rgb[0], rgb[1], rgb[2]});
    for (uint8_t& channel : std::span(rgb, 3)) {
        channel = peak << shift <= UINT8_MAX ? channel << shift : channel * UINT8_MAX / peak;
    }
}

pack::Index MapImages::named(std::string_view name, bool mipmaps) {
    const std::optional<Resource> file = files_.findImage(name);
    return file ? request(*file, {.maxLevels = mipmaps ? TextureOptions::kAllLevels : 1}, std::nullopt) : placeholder();
}

pack::Index MapImages::lightmap(const Resource& file, uint32_t shift) {
    return request(file, {.maxLevels = 1, .exact = true}, shift);
}

pack::Index MapImages::placeholder() {
    if (placeholder_ == pack::kNone) placeholder_ = builder_.textures.add("*missing", gridImage());
    return placeholder_;
}

pack::Index MapImages::fogTable() {
    if (fogTable_ == pack::kNone)
        fogTable_ = builder_.textures.add("*fog", fogImage(), {.maxLevels = 1, .exact = true});
    return fogTable_;
}

pack::Index MapImages::request(const Resource& file, const TextureOptions& options,
                               std::optional<uint32_t> lightShift) {
    const auto [entry, isNew] = requested_.try_emplace({file.file, options});
    if (isNew) {
        const auto image = std::make_shared<Image>();
        pending_.push_back({file, lightShift, image});
        entry->second = builder_.textures.add(
            file.path, [image] { return std::move(*image); }, options);
    }
    return entry->second;
}

void MapImages::decodeAll() {
    std::vector<std::optional<Diagnostic>> failures(pending_.size());
    parallelFor(pending_.size(), [&](size_t i) {
        const auto& [file, lightShift, target] = pending_[i];
        // An archive that cannot be read is an error; only a bad picture is tolerated.
        const Blob bytes = builder_.resources.read(file);
        try {
            Image image = decodeImage(bytes.bytes(), file.file);
            *target = lightShift ? asLightmap(std::move(image), *lightShift) : withPowerOfTwoSides(std::move(image));
        } catch (const Error& error) {
            failures[i] = error.diagnostic();
            *target = gridImage();
        }
    });
    for (const std::optional<Diagnostic>& failure : failures) {
        if (!failure) continue;
        builder_.diagnostics.warning(failure->code, failure->place, failure->message + "; a placeholder is drawn");
    }
    pending_.clear();
}

}  // namespace ogrecook::quake3
