#include <algorithm>
#include <cmath>
#include <map>

#include "formats/3ds/chunk.h"
#include "formats/base/byte_reader.h"

namespace ogrecook::threeds {
namespace {

// Calls visit(id, body) on each chunk up to the reader's end.
template <class Visitor>
void forEachChunk(ByteReader& reader, const Visitor& visit) {
    while (reader.remaining() >= kChunkHeaderSize) {
        const size_t start = reader.offset();
        const auto id = reader.read<uint16_t>();
        const auto length = reader.read<uint32_t>();
        if (id == 0 && length == 0) return;  // padding
        if (length < kChunkHeaderSize || length - kChunkHeaderSize > reader.remaining()) {
            fail("3ds/chunk-length", reader.placeAt(start),
                 fmt::format("chunk 0x{:04X} claims {} bytes, where 6 to {} would fit", id, length,
                             reader.remaining() + kChunkHeaderSize));
        }
        ByteReader body = reader.section(length - kChunkHeaderSize);
        visit(static_cast<Chunk>(id), body);
    }
}

float readFinite(ByteReader& reader, std::string_view what) {
    const size_t start = reader.offset();
    const auto value = reader.read<float>();
    if (!std::isfinite(value)) fail("3ds/not-a-number", reader.placeAt(start), fmt::format("{} is not a number", what));
    return value;
}

Vec3 readFiniteVector(ByteReader& reader, std::string_view what) {
    return {readFinite(reader, what), readFinite(reader, what), readFinite(reader, what)};
}

// Where a colour is given twice, the linear one is the artist's and the other has a display's gamma applied.
void readColour(ByteReader& reader, Vec3& colour) {
    bool linear = false;
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        const bool isLinear = id == Chunk::LinearByteColour || id == Chunk::LinearFloatColour;
        if (linear && !isLinear) return;
        linear = isLinear;
        if (id == Chunk::FloatColour || id == Chunk::LinearFloatColour) colour = readFiniteVector(body, "a colour");
        if (id == Chunk::ByteColour || id == Chunk::LinearByteColour) {
            const ByteSpan channels = body.take(3);
            colour = Vec3(channels[0], channels[1], channels[2]) / 255.0F;
        }
    });
}

void readIfPercentage(Chunk id, ByteReader& body, float& fraction) {
    if (id == Chunk::IntegerPercentage) fraction = static_cast<float>(body.read<int16_t>()) / 100;
    if (id == Chunk::FloatPercentage) {
        // Exporters disagree on whether the whole is 1 or 100.
        fraction = readFinite(body, "a percentage");
        if (fraction > 1) fraction /= 100;
    }
    fraction = std::clamp(fraction, 0.0F, 1.0F);
}

void readPercentage(ByteReader& reader, float& fraction) {
    forEachChunk(reader, [&](Chunk id, ByteReader& body) { readIfPercentage(id, body, fraction); });
}

// A name that fills its chunk may lack the terminator.
std::string readWholeName(ByteReader& reader) { return reader.readFixedString(reader.remaining()); }

Map readMap(ByteReader& reader) {
    Map map;
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        switch (id) {
            case Chunk::MapFile: map.file = readWholeName(body); break;
            case Chunk::MapFlags: map.flags = body.read<uint16_t>(); break;
            case Chunk::MapScaleU: map.scale.x = readFinite(body, "a map's scale"); break;
            case Chunk::MapScaleV: map.scale.y = readFinite(body, "a map's scale"); break;
            case Chunk::MapOffsetU: map.offset.x = readFinite(body, "a map's offset"); break;
            case Chunk::MapOffsetV: map.offset.y = readFinite(body, "a map's offset"); break;
            case Chunk::MapAngle: map.degrees = readFinite(body, "a map's angle"); break;
            default: readIfPercentage(id, body, map.amount);
        }
    });
    return map;
}

Material readMaterial(ByteReader& reader) {
    reader.describe("a material");
    Material material;
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        switch (id) {
            case Chunk::MaterialName: material.name = readWholeName(body); break;
            case Chunk::Ambient: readColour(body, material.ambient); break;
            case Chunk::Diffuse: readColour(body, material.diffuse); break;
            case Chunk::Specular: readColour(body, material.specular); break;
            case Chunk::Glossiness: readPercentage(body, material.glossiness); break;
            case Chunk::SpecularLevel: readPercentage(body, material.specularLevel); break;
            case Chunk::Transparency: readPercentage(body, material.transparency); break;
            case Chunk::SelfIllumination: readPercentage(body, material.selfIllumination); break;
            case Chunk::TwoSided: material.twoSided = true; break;
            case Chunk::Additive: material.additive = true; break;
            case Chunk::Wireframe: material.wireframe = true; break;
            case Chunk::TextureMap: material.texture = readMap(body); break;
            case Chunk::OpacityMap: material.opacity = readMap(body); break;
            case Chunk::ReflectionMap: material.reflection = readMap(body); break;
            case Chunk::SpecularMap:
            case Chunk::BumpMap:
            case Chunk::SecondTextureMap:
            case Chunk::GlossinessMap:
            case Chunk::SelfIlluminationMap: material.otherMaps.push_back(readMap(body)); break;
            default: break;
        }
    });
    return material;
}

FaceGroup readFaceGroup(ByteReader& reader, const Object& object) {
    FaceGroup group{reader.readUntil('\0')};
    const auto count = reader.read<uint16_t>();
    const size_t start = reader.offset();
    group.faces = reader.readArray<uint16_t>(count);
    for (size_t i = 0; i < count; ++i) {
        if (group.faces[i] < object.faces.size()) continue;
        fail("3ds/index-range", reader.placeAt(start + i * sizeof(uint16_t)),
             fmt::format("material '{}' is given to face {}, but object '{}' has {} faces", group.material,
                         group.faces[i], object.name, object.faces.size()));
    }
    return group;
}

void readFaces(ByteReader& reader, Object& object) {
    object.faces = reader.readArray<Face>(reader.read<uint16_t>());
    object.groups.clear();
    object.smoothingMasks.clear();
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        if (id == Chunk::FaceGroup) object.groups.push_back(readFaceGroup(body, object));
        if (id == Chunk::SmoothingMasks) {
            object.smoothingMasks = body.readArray<uint32_t>(body.remaining() / sizeof(uint32_t));
            object.smoothingMasks.resize(object.faces.size());
        }
    });
}

void checkFaces(const Object& object, const ByteReader& reader, size_t facesOffset) {
    for (size_t face = 0; face < object.faces.size(); ++face) {
        const auto& [a, b, c] = object.faces[face].vertices;
        const uint16_t highest = std::max(a, std::max(b, c));
        if (highest < object.positions.size()) continue;
        fail("3ds/index-range", reader.placeAt(facesOffset + face * sizeof(Face)),
             fmt::format("face {} uses vertex {}, but object '{}' has {} vertices", face, highest, object.name,
                         object.positions.size()));
    }
}

Object readObject(ByteReader& reader, const std::string& name, Diagnostics& diagnostics) {
    reader.describe("an object");
    const size_t start = reader.offset();
    Object object{name};
    size_t facesOffset = 0;
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        const size_t itemsOffset = body.offset() + sizeof(uint16_t);
        if (id == Chunk::Positions) {
            object.positionsOffset = itemsOffset;
            object.positions = body.readArray<Vec3>(body.read<uint16_t>());
        } else if (id == Chunk::TexCoords) {
            object.texCoords = body.readArray<Vec2>(body.read<uint16_t>());
        } else if (id == Chunk::Faces) {
            facesOffset = itemsOffset;
            readFaces(body, object);
        } else if (id == Chunk::Matrix) {
            for (int column = 0; column < 4; ++column) {
                object.matrix[column] = {readFiniteVector(body, "an object's matrix"), column == 3 ? 1 : 0};
            }
        }
    });
    checkFaces(object, reader, facesOffset);
    if (!object.texCoords.empty()) {
        if (object.texCoords.size() < object.positions.size()) {
            diagnostics.warning("3ds/texture-coordinates", reader.placeAt(start),
                                fmt::format("object '{}' has {} texture coordinates for {} vertices; the rest are zero",
                                            name, object.texCoords.size(), object.positions.size()));
        }
        object.texCoords.resize(object.positions.size(), Vec2(0));
    }
    return object;
}

void readEditor(ByteReader& reader, Scene& scene, Diagnostics& diagnostics) {
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        if (id == Chunk::Material) scene.materials.push_back(readMaterial(body));
        if (id != Chunk::NamedObject) return;
        const std::string name = body.readUntil('\0');
        forEachChunk(body, [&](Chunk kind, ByteReader& contents) {
            if (kind == Chunk::TriangleMesh) scene.objects.push_back(readObject(contents, name, diagnostics));
        });
    });
}

Track readTrack(ByteReader& reader, Chunk kind) {
    constexpr size_t kSmallestKey = 10;
    constexpr uint16_t kEndingBits = 3;
    reader.describe("a track");
    Track track;
    const uint16_t ending = reader.read<uint16_t>() & kEndingBits;
    if (ending >= static_cast<uint16_t>(Track::Ending::Repeat)) track.ending = static_cast<Track::Ending>(ending);
    reader.skip(2 * sizeof(uint32_t));
    const auto count = reader.read<uint32_t>();
    reader.require(count, kSmallestKey);
    track.keys.resize(count);
    int32_t previous = INT32_MIN;
    for (Key& key : track.keys) {
        key.frame = reader.read<int32_t>();
        if (key.frame < previous) {
            reader.fail("3ds/key-order", fmt::format("a key at frame {} follows one at frame {}", key.frame, previous));
        }
        previous = key.frame;
        const auto terms = reader.read<uint16_t>();
        for (size_t bit = 0; bit < kSplineTerms.size(); ++bit) {
            if ((terms >> bit & 1) != 0) key.*kSplineTerms[bit] = readFinite(reader, "a key's spline term");
        }
        if (kind == Chunk::RotationTrack || kind == Chunk::RollTrack) key.angle = readFinite(reader, "a key's angle");
        if (kind != Chunk::RollTrack) key.value = readFiniteVector(reader, "a key's value");
    }
    return track;
}

// How the file ties a node to its parent.
struct NodeLink {
    uint16_t id = 0;
    uint16_t parentId = kNoParent;
    size_t offset = 0;
};

Node readNode(ByteReader& reader, Node::Kind kind, NodeLink& link) {
    reader.describe("a node");
    Node node{kind};
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        switch (id) {
            case Chunk::NodeId: link.id = body.read<uint16_t>(); break;
            case Chunk::NodeHeader:
                node.object = body.readUntil('\0');
                body.skip(2 * sizeof(uint16_t));  // the editor's flags
                link.parentId = body.read<uint16_t>();
                break;
            case Chunk::InstanceName: node.instance = readWholeName(body); break;
            case Chunk::Pivot: node.pivot = readFiniteVector(body, "a pivot"); break;
            case Chunk::PositionTrack: node.position = readTrack(body, id); break;
            case Chunk::RotationTrack: node.rotation = readTrack(body, id); break;
            case Chunk::ScaleTrack: node.scale = readTrack(body, id); break;
            case Chunk::RollTrack: node.roll = readTrack(body, id); break;
            case Chunk::MorphTrack: node.morphs = true; break;
            default: break;
        }
    });
    return node;
}

void readKeyframer(ByteReader& reader, Scene& scene, Diagnostics& diagnostics) {
    scene.nodes.clear();
    std::vector<NodeLink> links;
    std::map<uint16_t, size_t> indexOfId;
    forEachChunk(reader, [&](Chunk id, ByteReader& body) {
        const auto kind = static_cast<Node::Kind>(id);
        if (kind >= Node::Kind::Ambient && kind <= Node::Kind::Spot) {
            // Nodes without an id are known by their order.
            NodeLink link{static_cast<uint16_t>(links.size()), kNoParent, body.offset() - kChunkHeaderSize};
            scene.nodes.push_back(readNode(body, kind, link));
            indexOfId.emplace(link.id, links.size());
            links.push_back(link);
        } else if (id == Chunk::KeyframerHeader) {
            body.skip(sizeof(uint16_t));
            body.readUntil('\0');
            scene.lastFrame = body.read<int32_t>();
        } else if (id == Chunk::Segment) {
            body.skip(sizeof(int32_t));
            scene.lastFrame = body.read<int32_t>();
        }
    });
    for (size_t i = 0; i < links.size(); ++i) {
        if (links[i].parentId == kNoParent) continue;
        if (const auto parent = indexOfId.find(links[i].parentId); parent != indexOfId.end()) {
            scene.nodes[i].parent = parent->second;
        } else {
            diagnostics.warning("3ds/missing-parent", reader.placeAt(links[i].offset),
                                fmt::format("the parent of '{}', node {}, is not in the file; it becomes a root",
                                            scene.nodes[i].object, links[i].parentId));
        }
    }
}

}  // namespace

bool isScene(ByteSpan bytes) {
    if (bytes.size() < kChunkHeaderSize + sizeof(Chunk)) return false;
    // The main chunk's id alone is also how a big-endian TIFF starts.
    const auto root = loadUnaligned<Chunk>(bytes.data());
    const auto child = loadUnaligned<Chunk>(bytes.data() + kChunkHeaderSize);
    return (root == Chunk::Main || root == Chunk::Project) &&
           (child == Chunk::Version || child == Chunk::Editor || child == Chunk::Keyframer);
}

Scene readScene(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    ByteReader reader(bytes, file);
    reader.describe("the main chunk");
    const auto root = reader.read<Chunk>();
    if (root != Chunk::Main && root != Chunk::Project) {
        fail("3ds/signature", reader.placeAt(0), "not a 3DS file: it does not start with a main chunk");
    }
    const auto length = reader.read<uint32_t>();
    // Some exporters never fill the length in.
    ByteReader main = reader.section(length > kChunkHeaderSize ? length - kChunkHeaderSize : reader.remaining());
    Scene scene;
    forEachChunk(main, [&](Chunk id, ByteReader& body) {
        if (id == Chunk::Editor) readEditor(body, scene, diagnostics);
        if (id == Chunk::Keyframer) readKeyframer(body, scene, diagnostics);
    });
    return scene;
}

}  // namespace ogrecook::threeds
