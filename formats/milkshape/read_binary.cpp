#include <algorithm>
#include <cmath>

#include "formats/base/byte_reader.h"
#include "formats/milkshape/binary_layout.h"
#include "formats/milkshape/document.h"

namespace ogrecook::milkshape {
namespace {

constexpr size_t kVertexSize = 15;
constexpr size_t kTriangleSize = 70;
constexpr size_t kSmallestGroup = 36;
constexpr size_t kMaterialSize = 361;
constexpr size_t kSmallestJoint = 93;
constexpr size_t kKeySize = 16;

class BinaryReader {
public:
    BinaryReader(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics)
        : in_(bytes, file), diagnostics_(diagnostics) {}

    Document read() {
        readHeader();
        readArray(document_.vertices, "the vertices", kVertexSize, &BinaryReader::readVertex);
        readArray(document_.triangles, "the triangles", kTriangleSize, &BinaryReader::readTriangle);
        readArray(document_.groups, "the groups", kSmallestGroup, &BinaryReader::readGroup);
        readArray(document_.materials, "the materials", kMaterialSize, &BinaryReader::readMaterial);
        readTimeline();
        readArray(document_.joints, "the joints", kSmallestJoint, &BinaryReader::readJoint);
        readSections();
        checkMaterials();
        checkInfluences();
        return std::move(document_);
    }

private:
    template <class T>
    void readArray(std::vector<T>& items, std::string_view what, size_t itemSize, void (BinaryReader::*readItem)(T&)) {
        in_.describe(what);
        const auto count = in_.read<uint16_t>();
        in_.require(count, itemSize);
        items.resize(count);
        for (T& item : items) (this->*readItem)(item);
    }

    float readFinite(std::string_view what) {
        const auto value = in_.read<float>();
        if (std::isfinite(value)) return value;
        fail("milkshape/not-a-number", in_.placeAt(in_.offset() - sizeof value),
             fmt::format("{} is not a number", what));
    }

    Vec3 readFiniteVector(std::string_view what) { return {readFinite(what), readFinite(what), readFinite(what)}; }
    Vec4 readColour() { return {readFiniteVector("a colour"), readFinite("a colour")}; }

    uint16_t readIndex(size_t count, std::string_view what) {
        const auto index = in_.read<uint16_t>();
        if (index < count) return index;
        fail("milkshape/index-range", in_.placeAt(in_.offset() - sizeof index),
             fmt::format("{} {} is used, but the file has {}", what, index, count));
    }

    Place placeOfVertex(size_t vertex) const {
        const size_t first = kSignature.size() + sizeof(int32_t) + sizeof(uint16_t);
        return in_.placeAt(first + vertex * kVertexSize);
    }

    void readHeader() {
        in_.describe("the header");
        if (asText(in_.take(kSignature.size())) != kSignature) {
            fail("milkshape/signature", in_.placeAt(0), "not a Milkshape file: it does not start with MS3D000000");
        }
        const auto version = in_.read<int32_t>();
        if (version < kOldestVersion || version > kNewestVersion) {
            fail("milkshape/version", in_.placeAt(kSignature.size()),
                 fmt::format("unknown Milkshape version {}; 3 and 4 are read", version));
        }
    }

    void readVertex(Vertex& vertex) {
        in_.skip(1);  // the editor's flags
        vertex.position = in_.read<Vec3>();
        if (const auto joint = in_.read<uint8_t>(); joint != kNoIndex) vertex.influences[0] = {joint, 1};
        in_.skip(1);  // a reference count
    }

    void readTriangle(Triangle& triangle) {
        in_.skip(2);  // the editor's flags
        for (uint32_t& vertex : triangle.vertices) {
            vertex = readIndex(document_.vertices.size(), "vertex");
            const Vec3& at = document_.vertices[vertex].position;
            if (std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z)) continue;
            fail("milkshape/not-a-number", placeOfVertex(vertex),
                 fmt::format("the position of vertex {} is not a number", vertex));
        }
        triangle.normals = in_.read<std::array<Vec3, 3>>();
        for (Vec2& texCoord : triangle.texCoords) texCoord.x = in_.read<float>();
        for (Vec2& texCoord : triangle.texCoords) texCoord.y = in_.read<float>();
        in_.skip(2);  // the smoothing group and the group, which the normals and the groups' lists repeat
    }

    void readGroup(Group& group) {
        in_.skip(1);  // the editor's flags
        group.name = in_.readFixedString(kNameSize);
        const auto count = in_.read<uint16_t>();
        in_.require(count, sizeof(uint16_t));
        group.triangles.resize(count);
        for (uint32_t& triangle : group.triangles) triangle = readIndex(document_.triangles.size(), "triangle");
        materialOffsets_.push_back(in_.offset());
        if (const auto material = in_.read<uint8_t>(); material != kNoIndex) group.material = material;
    }

    void readMaterial(Material& material) {
        material.name = in_.readFixedString(kNameSize);
        material.ambient = readColour();
        material.diffuse = readColour();
        material.specular = readColour();
        material.emissive = readColour();
        material.shininess = readFinite("a shininess");
        material.opacity = readFinite("a transparency");
        const auto mode = in_.read<uint8_t>();
        material.sphereMapped = (mode & kSphereMapMode) != 0;
        material.usesTextureAlpha = (mode & kTextureAlphaMode) != 0;
        material.texture = in_.readFixedString(kPathSize);
        material.alphaMap = in_.readFixedString(kPathSize);
    }

    void readTimeline() {
        in_.describe("the animation settings");
        const auto rate = in_.read<float>();
        if (std::isfinite(rate) && rate > 0) document_.framesPerSecond = rate;
        in_.skip(sizeof(float));  // where the editor's time slider stood
        document_.frameCount = in_.read<int32_t>();
    }

    std::vector<Key> readKeys(size_t count) {
        in_.require(count, kKeySize);
        std::vector<Key> keys(count);
        for (Key& key : keys) key = {readFinite("a key's time"), readFiniteVector("a key's value")};
        return keys;
    }

    void readJoint(Joint& joint) {
        in_.skip(1);  // the editor's flags
        joint.name = in_.readFixedString(kNameSize);
        joint.parent = in_.readFixedString(kNameSize);
        joint.rotation = readFiniteVector("a joint's rotation");
        joint.position = readFiniteVector("a joint's position");
        const auto rotationCount = in_.read<uint16_t>();
        const auto positionCount = in_.read<uint16_t>();
        joint.rotationKeys = readKeys(rotationCount);
        joint.positionKeys = readKeys(positionCount);
    }

    // The next section's version, or nothing where the file has no more that can be read.
    std::optional<int32_t> beginSection(std::string_view what, int32_t newest) {
        if (in_.atEnd()) return std::nullopt;
        in_.describe(what);
        const Place place = in_.place();
        const auto version = in_.read<int32_t>();
        if (version >= 1 && version <= newest) return version;
        if (version != 0) {
            diagnostics_.warning(
                "milkshape/section-version", place,
                fmt::format("{} have the unknown version {}; the rest of the file is ignored", what, version));
        }
        return std::nullopt;
    }

    void readSections() {
        if (!beginSection("the comments", kSectionVersion)) return;
        readComments(document_.groups);
        readComments(document_.materials);
        readComments(document_.joints);
        if (in_.read<int32_t>() != 0) document_.comment = readComment();

        const auto extension = beginSection("the vertex weights", kNewestWeightExtension);
        if (!extension) return;
        for (Vertex& vertex : document_.vertices) readWeights(vertex, *extension);

        if (!beginSection("the joint colours", kSectionVersion)) return;
        in_.skip(document_.joints.size() * sizeof(Vec3));

        if (!beginSection("the display settings", kSectionVersion)) return;
        in_.skip(sizeof(float));  // how large joints are drawn
        const auto mode = in_.read<int32_t>();
        const float threshold = readFinite("the alpha reference");
        if (mode == kAlphaTestMode) document_.alphaThreshold = threshold;
    }

    std::string readComment() { return in_.readFixedString(in_.read<uint32_t>()); }

    template <class T>
    void readComments(std::vector<T>& owners) {
        for (auto count = in_.read<uint32_t>(); count > 0; --count) {
            const auto owner = in_.read<uint32_t>();
            std::string comment = readComment();
            if (owner < owners.size()) owners[owner].comment = std::move(comment);
        }
    }

    // Three more joints, and the weights of the first three of the four: the last joint gets what is left.
    void readWeights(Vertex& vertex, int32_t extension) {
        const ByteSpan joints = in_.take(3);
        const ByteSpan stored = in_.take(3);
        in_.skip(userBytes(extension));
        const int sum = stored[0] + stored[1] + stored[2];
        // As in Milkshape, weights count only on a vertex that has a first joint.
        if (sum == 0 || vertex.influences[0].weight == 0) return;

        const int full = fullWeight(extension);
        const std::array<int, 4> weights{stored[0], stored[1], stored[2], std::max(full - sum, 0)};
        auto influences = vertex.influences;
        for (size_t slot = 0; slot < weights.size(); ++slot) {
            const uint32_t joint = slot == 0 ? influences[0].joint : joints[slot - 1];
            const bool used = joint != kNoIndex && weights[slot] > 0;
            influences[slot] = used ? Influence{joint, static_cast<float>(weights[slot]) / full} : Influence{};
        }
        if (influences != decltype(influences){}) vertex.influences = influences;
    }

    void checkMaterials() {
        for (size_t i = 0; i < document_.groups.size(); ++i) {
            Group& group = document_.groups[i];
            if (document_.materials.empty()) group.material.reset();
            if (!group.material || *group.material < document_.materials.size()) continue;
            fail("milkshape/index-range", in_.placeAt(materialOffsets_[i]),
                 fmt::format("group '{}' uses material {}, but the file has {}", group.name, *group.material,
                             document_.materials.size()));
        }
    }

    void checkInfluences() {
        for (size_t vertex = 0; vertex < document_.vertices.size(); ++vertex) {
            for (Influence& influence : document_.vertices[vertex].influences) {
                if (document_.joints.empty()) influence = {};
                if (influence.weight == 0 || influence.joint < document_.joints.size()) continue;
                fail("milkshape/index-range", placeOfVertex(vertex),
                     fmt::format("vertex {} uses joint {}, but the file has {}", vertex, influence.joint,
                                 document_.joints.size()));
            }
        }
    }

    ByteReader in_;
    Diagnostics& diagnostics_;
    Document document_;
    std::vector<size_t> materialOffsets_;  // where each group names its material
};

}  // namespace

bool isBinary(ByteSpan bytes) { return asText(bytes).starts_with(kSignature); }

Document readBinary(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    return BinaryReader(bytes, file, diagnostics).read();
}

}  // namespace ogrecook::milkshape
