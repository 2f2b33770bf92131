#pragma once

#include "converters/cook/pack_builder.h"
#include "converters/quake3/game_files.h"

namespace ogrecook::quake3 {

// Multiplies by 2^shift. Where a channel would overflow, all three are scaled back alike, which keeps the hue.
void brighten(uint8_t* rgb, uint32_t shift);

// The textures of one map, prepared as the game prepares them.
class MapImages {
public:
    MapImages(PackBuilder& builder, const GameFiles& files) : builder_(builder), files_(files) {}

    const GameFiles& files() const { return files_; }

    // The placeholder, if the image is missing. Sides that are no power of two shrink to the one below.
    pack::Index named(std::string_view name, bool mipmaps);
    pack::Index lightmap(const Resource& file, uint32_t shift);
    // A dark grid, like the game's.
    pack::Index placeholder();
    // In every channel, how much light passes through fog, by the coordinates of pack::kMapFogSet.
    pack::Index fogTable();

    // Decodes all the files, in parallel. One that is damaged is a warning, and the placeholder.
    void decodeAll();

private:
    struct Pending {
        Resource file;
        std::optional<uint32_t> lightShift;
        std::shared_ptr<Image> image;
    };

    pack::Index request(const Resource& file, const TextureOptions& options, std::optional<uint32_t> lightShift);

    PackBuilder& builder_;
    const GameFiles& files_;
    std::vector<Pending> pending_;
    std::map<std::pair<std::string, TextureOptions>, pack::Index> requested_;
    pack::Index placeholder_ = pack::kNone;
    pack::Index fogTable_ = pack::kNone;
};

}  // namespace ogrecook::quake3
