#pragma once

// Small packs, written record by record, for tests of the format and the runtime.

#include "formats/pack/pack.h"
#include "formats/pack/scene.h"
#include "formats/pack/writer.h"

namespace ogrecook::testing {

inline constexpr pack::Rgba8 kRed{255, 0, 0};
inline constexpr pack::Rgba8 kGreen{0, 255, 0};
inline constexpr pack::Rgba8 kBlue{0, 0, 255};
inline constexpr pack::Rgba8 kWhite{};

struct SketchedShape {
    std::vector<glm::vec3> positions;
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> coordinates;
    std::vector<pack::Rgba8> colours;
    pack::Primitive primitive = pack::Primitive::Triangles;
};

// Faces +Z, and shows a texture upright. Its vertices run anticlockwise from the bottom left.
SketchedShape rectangle(float left, float bottom, float right, float top, float z = 0);

pack::Pass unlit(const glm::vec4& tint = glm::vec4(1));

class PackSketch {
public:
    pack::Writer writer;

    pack::Index node(const pack::Transform& local = {}, pack::Index parent = pack::kNone);
    // At (0, 0, 10), seeing `height` units: in a picture of as many pixels, a unit is a pixel.
    pack::Index flatCamera(float height = 8);

    // A layer that shows the texels, of all faces and levels, unfiltered.
    pack::Layer layer(pack::Texture texture, ByteSpan texels);
    pack::Layer layer(uint32_t width, const std::vector<pack::Rgba8>& texels);
    pack::Index material(pack::Pass pass, const std::vector<pack::Layer>& layers = {}, pack::Material material = {});
    pack::Range<pack::Submesh> submesh(const SketchedShape& shape, pack::Index material);
    // A mesh and an entity of it, by default on a new node at the origin.
    pack::Index add(const SketchedShape& shape, pack::Index material, pack::Index onNode = pack::kNone);

    pack::Pack open() { return {Blob::from(writer.finishWhole()), "sketch.pack"}; }
};

// A grid of tiles that between them use every table of material.h and scene.h, and every way to shade and blend.
PackSketch everyFeature();

// The pack with its checksums made to fit, so that damage gets past them to the checks behind.
Blob resealed(const Blob& damaged);

}  // namespace ogrecook::testing
