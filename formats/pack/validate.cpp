#include "formats/pack/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/pack/scene.h"
#include "formats/pack/texture_layout.h"

namespace ogrecook::pack {
namespace {

class Validator {
public:
    explicit Validator(const Pack& pack) : pack_(pack) {}

    template <Record... Records>
    void checkTables() {
        (checkTable<Records>(), ...);
    }

private:
    template <Record T>
    void checkTable() {
        tag_ = T::kTable.tag;
        index_ = 0;
        for (const T& record : pack_.all<T>()) {
            if constexpr (requires { record.name; }) static_cast<void>(pack_.text(record.name));
            check(record);
            ++index_;
        }
    }

    void require(bool holds, std::string_view fault) const {
        if (!holds) pack_.refuse(fmt::format("record {} of section {} {}", index_, toString(tag_), fault));
    }
    template <typename Enum>
    void known(Enum value, Enum last) const {
        require(value <= last, "has a setting that this program does not know");
    }
    template <Record T>
    void refers(Range<T> range) const {
        if (range.count > 0 && std::uint64_t{range.first} + range.count > pack_.all<T>().size())
            require(false, fmt::format("refers past the end of section {}", toString(T::kTable.tag)));
    }
    template <Record T>
    void refersTo(Index index) const {
        refers(Range<T>{index, 1});
    }
    template <Record T>
    void mayReferTo(Index index) const {
        if (index != kNone) refersTo<T>(index);
    }

    void check(const Wave& wave) const { known(wave.form, WaveForm::Noise); }
    void check(const Fog& fog) const { known(fog.mode, FogMode::ExponentialSquared); }

    void check(const Texture& texture) const {
        known(texture.format, TexelFormat::Bc3);
        const auto [shorter, longer] = std::minmax(texture.width, texture.height);
        require(shorter > 0 && longer <= kMaxTextureSide, "has an impossible size");
        require(texture.format == TexelFormat::Rgba8 || (shorter % kBlockSide == 0 && longer % kBlockSide == 0),
                "is not made of whole blocks");
        require(texture.levels > 0 && texture.levels <= fullLevelCount(texture.width, texture.height),
                "has an impossible number of levels");
        require(texture.faces == 1 || (texture.faces == kCubeFaces && shorter == longer),
                "is neither flat nor a cube of square faces");
        require(pack_[texture.texels].size() == texelBytes(texture), "has the wrong number of texels");
    }

    void check(const CoordinateChange& change) const {
        known(change.kind, CoordinateChangeKind::Turbulence);
        check(change.u);
        check(change.v);
    }

    void check(const Layer& layer) const {
        for (const Index texture : pack_[layer.frames]) refersTo<Texture>(texture);
        const Sampler& sampler = layer.sampler;
        known(std::max(sampler.addressU, sampler.addressV), AddressMode::Border);
        known(std::max(sampler.minify, sampler.magnify), Filter::Linear);
        known(sampler.mip, MipFilter::Linear);
        require(std::isfinite(sampler.mipBias), "has a mip bias that is not a number");
        known(layer.source, CoordinateSource::QuakeEnvironment);
        require(layer.coordinateSet < kMaxCoordinateSets, "names too high a coordinate set");
        refers(layer.changes);
        for (const Combine& combine : {layer.colour, layer.alpha}) {
            known(combine.operation, CombineOperation::DotProduct);
            known(std::max(combine.first, combine.second), CombineSource::Manual);
        }
    }

    void check(const RasterState& raster) const {
        for (const Blend& blend : {raster.colourBlend, raster.alphaBlend}) {
            known(std::max(blend.source, blend.destination), BlendFactor::SourceAlphaSaturate);
            known(blend.operation, BlendOperation::Max);
        }
        known(raster.writeMask, kWriteAllChannels);
        known(raster.culling, Culling::Anticlockwise);
        known(raster.depthComparison, Comparison::Always);
        require(std::isfinite(raster.depthBias + raster.slopeBias), "has a depth bias that is not a number");
    }

    void check(const Pass& pass) const {
        refers(pass.layers);
        require(pass.layers.count <= kMaxLayers, "has too many layers");
        require(pass.repeats <= kMaxPassRepeats, "is repeated too often");
        check(pass.raster);
        known(std::max(pass.colourSource, pass.alphaSource), ColourSource::Distance);
        check(pass.colourWave);
        check(pass.alphaWave);
        known(pass.alphaTest, Comparison::Always);
        known(pass.polygonMode, PolygonMode::Points);
        check(pass.fog);
    }

    void check(const Deform& deform) const {
        known(deform.kind, DeformKind::AxialSprite);
        check(deform.wave);
    }

    void check(const Material& material) const {
        refers(material.passes);
        refers(material.deforms);
        mayReferTo<Material>(material.coarser);
        require(std::isfinite(material.order), "has an order that is not a number");
    }

    void check(const VertexSet& set) const {
        const std::size_t count = pack_[set.positions].size();
        const auto fits = [&](const auto& stream) {
            require(stream.empty() || pack_[stream].size() == count, "has streams of different lengths");
        };
        fits(set.normals);
        fits(set.colours);
        fits(set.directions);
        std::ranges::for_each(set.coordinates, fits);
    }

    void check(const Submesh& submesh) const {
        refersTo<VertexSet>(submesh.vertexSet);
        refersTo<Material>(submesh.material);
        known(submesh.primitive, Primitive::Points);
        const std::uint32_t count = pack_.at<VertexSet>(submesh.vertexSet).positions.count;
        std::uint32_t beyond = 0;  // no early exit, so that the loop is vectorised
        for (const std::uint32_t index : pack_[submesh.indices]) beyond |= index >= count ? 1U : 0U;
        require(beyond == 0, "has an index beyond its vertices");
    }

    void check(const MeshLevel& level) const { refers(level.submeshes); }

    void check(const Mesh& mesh) const {
        refers(mesh.submeshes);
        refers(mesh.levels);
        known(mesh.lodMeasure, LodMeasure::ScreenRatio);
    }

    void check(const Node& node) const {
        require(node.parent == kNone || node.parent < index_, "does not come after its parent");
        mayReferTo<Node>(node.trackTarget);
    }

    void check(const Entity& entity) const {
        refersTo<Node>(entity.node);
        refersTo<Mesh>(entity.mesh);
        for (const Index material : pack_[entity.materials]) mayReferTo<Material>(material);
    }

    void check(const Camera& camera) const {
        refersTo<Node>(camera.node);
        known(camera.projection, Projection::Orthographic);
    }

    void check(const Light& light) const {
        refersTo<Node>(light.node);
        known(light.type, LightType::Spot);
    }

    void check(const Viewport& viewport) const {
        mayReferTo<Camera>(viewport.camera);
        const glm::vec4& sides = viewport.rectangle;
        require(std::isfinite(sides.x + sides.y + sides.z + sides.w), "has a side that is not a number");
    }

    void check(const Environment& environment) const {
        require(index_ == 0, "is one too many");
        check(environment.fog);
        mayReferTo<Camera>(environment.camera);
    }

    const Pack& pack_;
    Tag tag_{};
    Index index_ = 0;
};

}  // namespace

void validate(const Pack& pack) {
    Validator(pack)
        .checkTables<Texture, CoordinateChange, Layer, Pass, Deform, Material, VertexSet, Submesh, MeshLevel, Mesh,
                     Node, Entity, Camera, Light, Viewport, Environment>();
}

}  // namespace ogrecook::pack
