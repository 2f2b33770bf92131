#include <cassert>
#include <cmath>

#include "formats/3ds/chunk.h"
#include "formats/base/byte_writer.h"

namespace ogrecook::threeds {
namespace {

class SceneWriter {
public:
    explicit SceneWriter(ByteSink& sink) : out_(sink) {}

    void write(const Scene& scene) {
        constexpr uint32_t kVersion = 3;
        chunk(Chunk::Main, [&] {
            leaf(Chunk::Version, kVersion);
            chunk(Chunk::Editor, [&] {
                for (const Material& each : scene.materials) chunk(Chunk::Material, [&] { material(each); });
                for (const Object& each : scene.objects) chunk(Chunk::NamedObject, [&] { object(each); });
            });
            if (scene.nodes.empty()) return;
            chunk(Chunk::Keyframer, [&] {
                leaf(Chunk::Segment, std::array{0, scene.lastFrame});
                for (size_t id = 0; id < scene.nodes.size(); ++id) {
                    chunk(static_cast<Chunk>(scene.nodes[id].kind), [&] { node(scene.nodes[id], id); });
                }
            });
        });
        out_.flush();
    }

private:
    template <class Body>
    void chunk(Chunk id, const Body& body) {
        const uint64_t start = out_.offset();
        out_.write(id);
        out_.write<uint32_t>(0);
        body();
        out_.patch(start + sizeof id, static_cast<uint32_t>(out_.offset() - start));
    }

    template <class T>
    void leaf(Chunk id, const T& value) {
        chunk(id, [&] { out_.write(value); });
    }

    template <class T>
    void countedArray(const std::vector<T>& items) {
        assert(items.size() <= kMaxObjectItems);
        out_.write(static_cast<uint16_t>(items.size()));
        out_.writeArray(items);
    }

    void name(std::string_view text) {
        out_.writeText(text);
        out_.writeZeros(1);
    }

    void percentage(float fraction) {
        leaf(Chunk::IntegerPercentage, static_cast<int16_t>(std::lround(fraction * 100)));
    }

    void map(Chunk id, const Map& source) {
        if (source.file.empty()) return;
        chunk(id, [&] {
            percentage(source.amount);
            chunk(Chunk::MapFile, [&] { name(source.file); });
            leaf(Chunk::MapFlags, source.flags);
            leaf(Chunk::MapScaleU, source.scale.x);
            leaf(Chunk::MapScaleV, source.scale.y);
            leaf(Chunk::MapOffsetU, source.offset.x);
            leaf(Chunk::MapOffsetV, source.offset.y);
            leaf(Chunk::MapAngle, source.degrees);
        });
    }

    void material(const Material& source) {
        chunk(Chunk::MaterialName, [&] { name(source.name); });
        chunk(Chunk::Ambient, [&] { leaf(Chunk::FloatColour, source.ambient); });
        chunk(Chunk::Diffuse, [&] { leaf(Chunk::FloatColour, source.diffuse); });
        chunk(Chunk::Specular, [&] { leaf(Chunk::FloatColour, source.specular); });
        chunk(Chunk::Glossiness, [&] { percentage(source.glossiness); });
        chunk(Chunk::SpecularLevel, [&] { percentage(source.specularLevel); });
        chunk(Chunk::Transparency, [&] { percentage(source.transparency); });
        chunk(Chunk::SelfIllumination, [&] { percentage(source.selfIllumination); });
        if (source.twoSided) chunk(Chunk::TwoSided, [] {});
        if (source.additive) chunk(Chunk::Additive, [] {});
        if (source.wireframe) chunk(Chunk::Wireframe, [] {});
        map(Chunk::TextureMap, source.texture);
        map(Chunk::OpacityMap, source.opacity);
        map(Chunk::ReflectionMap, source.reflection);
    }

    void faces(const Object& source) {
        countedArray(source.faces);
        for (const FaceGroup& group : source.groups) {
            chunk(Chunk::FaceGroup, [&] {
                name(group.material);
                countedArray(group.faces);
            });
        }
        if (source.smoothingMasks.empty()) return;
        chunk(Chunk::SmoothingMasks, [&] { out_.writeArray(source.smoothingMasks); });
    }

    void object(const Object& source) {
        name(source.name);
        chunk(Chunk::TriangleMesh, [&] {
            chunk(Chunk::Positions, [&] { countedArray(source.positions); });
            if (!source.texCoords.empty()) chunk(Chunk::TexCoords, [&] { countedArray(source.texCoords); });
            chunk(Chunk::Matrix, [&] {
                for (int column = 0; column < 4; ++column) out_.write(Vec3(source.matrix[column]));
            });
            chunk(Chunk::Faces, [&] { faces(source); });
        });
    }

    void key(const Key& source, bool hasAngle) {
        out_.write(source.frame);
        uint16_t terms = 0;
        for (size_t bit = 0; bit < kSplineTerms.size(); ++bit) terms |= source.*kSplineTerms[bit] != 0 ? 1 << bit : 0;
        out_.write(terms);
        for (const auto term : kSplineTerms) {
            if (source.*term != 0) out_.write(source.*term);
        }
        if (hasAngle) out_.write(source.angle);
        out_.write(source.value);
    }

    void track(Chunk id, const Track& source) {
        if (source.keys.empty()) return;
        chunk(id, [&] {
            out_.write(source.ending);
            out_.writeZeros(2 * sizeof(uint32_t));
            out_.write(static_cast<uint32_t>(source.keys.size()));
            for (const Key& each : source.keys) key(each, id == Chunk::RotationTrack);
        });
    }

    void node(const Node& source, size_t id) {
        leaf(Chunk::NodeId, static_cast<uint16_t>(id));
        chunk(Chunk::NodeHeader, [&] {
            name(source.object);
            out_.writeZeros(2 * sizeof(uint16_t));
            out_.write(static_cast<uint16_t>(source.parent.value_or(kNoParent)));
        });
        if (!source.instance.empty()) chunk(Chunk::InstanceName, [&] { name(source.instance); });
        leaf(Chunk::Pivot, source.pivot);
        track(Chunk::PositionTrack, source.position);
        track(Chunk::RotationTrack, source.rotation);
        track(Chunk::ScaleTrack, source.scale);
    }

    ByteWriter out_;
};

}  // namespace

Bytes writeScene(const Scene& scene) {
    MemorySink sink;
    SceneWriter(sink).write(scene);
    return std::move(sink.bytes);
}

}  // namespace ogrecook::threeds
