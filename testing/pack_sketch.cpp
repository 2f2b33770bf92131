#include "testing/pack_sketch.h"

#include <glm/geometric.hpp>
#include <random>

#include "formats/base/hash.h"
#include "formats/pack/container.h"
#include "formats/pack/texture_layout.h"

namespace ogrecook::testing {

using namespace pack;

SketchedShape rectangle(float left, float bottom, float right, float top, float z) {
    return {.positions = {{left, bottom, z}, {right, bottom, z}, {right, top, z}, {left, top, z}},
            .indices = {0, 1, 2, 0, 2, 3},
            .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
            .coordinates = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
}

Pass unlit(const glm::vec4& tint) { return {.lighting = {.enabled = false}, .tint = tint}; }

Index PackSketch::node(const Transform& local, Index parent) {
    return writer.add(Node{.parent = parent, .local = local});
}

Index PackSketch::flatCamera(float height) {
    return writer.add(Camera{.name = writer.addText("flat"),
                             .node = node({{0, 0, 10}}),
                             .projection = Projection::Orthographic,
                             .orthographicHeight = height,
                             .nearClip = 1,
                             .farClip = 100});
}

Layer PackSketch::layer(Texture texture, ByteSpan texels) {
    texture.texels = writer.addTexels(texels);
    return {.frames = writer.addArray(std::array{writer.add(texture)}),
            .sampler = {.minify = Filter::Nearest, .magnify = Filter::Nearest}};
}

Layer PackSketch::layer(uint32_t width, const std::vector<Rgba8>& texels) {
    return layer({.width = width, .height = static_cast<uint32_t>(texels.size() / width)}, asBytes(texels));
}

Index PackSketch::material(Pass pass, const std::vector<Layer>& layers, Material material) {
    pass.layers = writer.addAll(layers);
    material.passes = {writer.add(pass), 1};
    return writer.add(material);
}

Range<Submesh> PackSketch::submesh(const SketchedShape& shape, Index material) {
    const Index set = writer.add(VertexSet{writer.addStream(shape.positions),
                                           writer.addStream(shape.normals),
                                           writer.addStream(shape.colours),
                                           {},
                                           {writer.addStream(shape.coordinates)}});
    return {writer.add(Submesh{set, material, shape.primitive, writer.addStream(shape.indices)}), 1};
}

Index PackSketch::add(const SketchedShape& shape, Index material, Index onNode) {
    Mesh mesh{.submeshes = submesh(shape, material)};
    for (const glm::vec3& position : shape.positions) {
        mesh.bounds.add(position);
        mesh.radius = std::max(mesh.radius, glm::length(position));
    }
    return writer.add(Entity{.node = onNode != kNone ? onNode : node(), .mesh = writer.add(mesh)});
}

namespace {

// Each pipeline costs a software device a compilation, so a tile tries several features at once.
class FeatureGrid {
public:
    PackSketch build() {
        addSurroundings();
        addCombiningTiles();
        addBlendingTiles();
        addSamplingTiles();
        addLitTiles();
        return std::move(sketch_);
    }

private:
    template <class Enum>
    static Enum nth(uint32_t number, Enum last) {
        return static_cast<Enum>(number % (static_cast<uint32_t>(last) + 1));
    }

    Layer noise(TexelFormat format = TexelFormat::Rgba8, uint32_t faces = 1) {
        const Texture texture{.format = format, .width = 8, .height = 8, .levels = 4, .faces = faces};
        Bytes texels(texelBytes(texture));
        for (uint8_t& byte : texels) byte = static_cast<uint8_t>(random_());
        Layer layer = sketch_.layer(texture, texels);
        layer.sampler = {.mip = MipFilter::Linear};
        return layer;
    }

    Index addTile(const Pass& pass, const std::vector<Layer>& layers = {}) {
        constexpr uint32_t kColumns = 5;
        SketchedShape shape = rectangle(-0.9F, -0.9F, 0.9F, 0.9F);
        shape.colours = {{250, 90, 40, 250}, {60, 240, 90, 30}, {80, 70, 230, 140}, {220, 210, 200, 200}};
        for (size_t corner = 0; corner < 4; ++corner)
            shape.normals[corner] = glm::normalize(shape.positions[corner] + glm::vec3(0, 0, 1));
        const glm::vec3 place = 2.0F * glm::vec3(tiles_ % kColumns, tiles_ / kColumns, 0) - glm::vec3(4, 3, 0);
        ++tiles_;
        return sketch_.add(shape, sketch_.material(pass, layers), sketch_.node({place, {0.98F, -0.199F, 0, 0}}));
    }

    void addSurroundings() {
        Writer& writer = sketch_.writer;
        const Index camera =
            writer.add(Camera{.name = writer.addText("main"), .node = sketch_.node({{0.2F, 0.3F, 11}})});
        writer.add(Environment{.ambient = glm::vec3(0.2F), .background = {0.4F, 0.5F, 0.6F}});
        writer.add(Light{.node = sketch_.node({{1, 3, 4}}), .specular = glm::vec3(1)});
        writer.add(Viewport{.camera = camera, .background = {0.4F, 0.5F, 0.6F}});
        writer.add(Viewport{.camera = sketch_.flatCamera(), .rectangle = {0.85F, 0.05F, 0.13F, 0.13F}});
    }

    void addCombiningTiles() {
        for (uint32_t tile = 0; tile < 3; ++tile) {
            std::vector<Layer> layers;
            for (uint32_t step = 5 * tile; step < 5 * tile + 5; ++step) {
                Layer& layer = layers.emplace_back(noise());
                layer.colour = {nth(step, CombineOperation::DotProduct),
                                step % 2 == 0 ? CombineSource::Texture : nth(step / 2 + 1, CombineSource::Manual)};
                layer.alpha.operation = nth(step + 7, CombineOperation::BlendManual);
                layer.manualFirst = {0.2F, 0.7F, 0.4F, 0.9F};
                layer.colourFactor = layer.alphaFactor = 0.3F;
            }
            Pass pass = unlit();
            pass.overridesFog = true;
            pass.fog = {nth(tile + 1, FogMode::ExponentialSquared), {1, 0.5F, 0}, 0.05F, 5, 30};
            addTile(pass, layers);
        }
    }

    void addBlendingTiles() {
        for (uint32_t tile = 0; tile < 6; ++tile) {
            Pass pass = unlit();
            pass.raster.colourBlend = {nth(10 - tile, BlendFactor::SourceAlphaSaturate),
                                       nth(tile, BlendFactor::SourceAlphaSaturate), nth(tile, BlendOperation::Max)};
            pass.raster.alphaBlend = pass.raster.colourBlend;
            pass.raster.depthWrite = tile % 2 == 0;
            pass.raster.writeMask = tile == 5 ? 0x6 : kWriteAllChannels;
            pass.alphaTest = nth(tile + 1, Comparison::Always);
            pass.alphaReference = 0.55F;
            addTile(pass);
        }
    }

    void addSamplingTiles() {
        const CoordinateChange shrink{CoordinateChangeKind::Stretch, {0.3F}, {0.12F}};
        const Range<CoordinateChange> changes =
            sketch_.writer.addAll(std::array{shrink, CoordinateChange{CoordinateChangeKind::Rotate, ramp(0.1F)}});
        for (uint32_t tile = 0; tile < 4; ++tile) {
            Layer layer = noise(nth(tile, TexelFormat::Bc3));
            layer.changes = changes;
            layer.sampler = {nth(tile, AddressMode::Border),
                             nth(tile + 1, AddressMode::Border),
                             Filter::Linear,
                             nth(tile + 1, Filter::Linear),
                             nth(tile, MipFilter::Linear),
                             1,
                             tile == 2 ? 0.5F : 0};
            addTile(unlit(), {layer});
        }
        Layer slanted = noise();
        slanted.changes = changes;
        slanted.sampler.anisotropy = 8;
        addTile(unlit(), {slanted});
        Layer cube = noise(TexelFormat::Rgba8, kCubeFaces);
        cube.source = CoordinateSource::WorldReflection;
        Layer sphere = noise();
        sphere.source = CoordinateSource::SphereMap;
        addTile(unlit(), {cube, sphere});
        addTile(unlit(),
                std::vector<Layer>(kMaxLayers, {.frames = sphere.frames, .colour = {CombineOperation::AddSigned}}));
    }

    void addLitTiles() {
        Pass pass{.lighting = {.specular = glm::vec3(1), .shininess = 4, .tracking = kTrackDiffuse}};
        for (const PolygonMode mode : {PolygonMode::Solid, PolygonMode::Wireframe, PolygonMode::Points}) {
            pass.polygonMode = mode;
            pass.pointSize = 3;
            addTile(pass);
        }
        pass = {.raster = {.depthBias = 1, .slopeBias = 1}, .flatShading = true};
        addTile(pass);
        Writer& writer = sketch_.writer;
        writer.all<Material>().back().deforms = {writer.add(Deform{DeformKind::Move, {0.1F}, {0, 1, 0}}), 1};
        Mesh& mesh = writer.all<Mesh>().back();
        mesh.levels = {writer.add(MeshLevel{1000, mesh.submeshes}), 1};
    }

    PackSketch sketch_;
    std::minstd_rand random_;
    uint32_t tiles_ = 0;
};

}  // namespace

PackSketch everyFeature() { return FeatureGrid().build(); }

Blob resealed(const Blob& damaged) {
    Bytes bytes(damaged.data(), damaged.data() + damaged.size());
    if (bytes.size() < sizeof(FileHeader)) return damaged;
    auto header = loadUnaligned<FileHeader>(bytes.data());
    const std::span<uint8_t> rest = std::span(bytes).subspan(sizeof header);
    if (header.sectionCount > rest.size() / sizeof(DirectoryEntry)) return damaged;

    const std::span<uint8_t> directory = rest.first(header.sectionCount * sizeof(DirectoryEntry));
    for (size_t at = 0; at < directory.size(); at += sizeof(DirectoryEntry)) {
        auto entry = loadUnaligned<DirectoryEntry>(&directory[at]);
        if (entry.offset > bytes.size() || entry.storedSize > bytes.size() - entry.offset) continue;
        entry.checksum = hash64(ByteSpan(bytes).subspan(entry.offset, entry.storedSize));
        storeUnaligned(&directory[at], entry);
    }
    header.directoryChecksum = hash64(directory);
    storeUnaligned(bytes.data(), header);
    return Blob::from(std::move(bytes));
}

}  // namespace ogrecook::testing
