#include <algorithm>
#include <cassert>
#include <cmath>

#include "formats/base/byte_writer.h"
#include "formats/milkshape/binary_layout.h"
#include "formats/milkshape/document.h"

namespace ogrecook::milkshape {
namespace {

void writeCount(ByteWriter& out, size_t count) {
    assert(count <= UINT16_MAX);
    out.write(static_cast<uint16_t>(count));
}

void writeField(ByteWriter& out, std::string_view text, size_t size) {
    assert(text.size() <= size);
    out.writeText(text);
    out.writeZeros(size - text.size());
}

uint8_t jointByte(const Influence& influence) { return influence.weight > 0 ? influence.joint : kNoIndex; }

void writeVertices(ByteWriter& out, const Document& document) {
    writeCount(out, document.vertices.size());
    for (const Vertex& vertex : document.vertices) {
        out.writeZeros(1);
        out.write(vertex.position);
        out.write(jointByte(vertex.influences[0]));
        out.writeZeros(1);
    }
}

void writeTriangles(ByteWriter& out, const Document& document) {
    constexpr uint8_t kSmoothingGroup = 1;
    std::vector<uint8_t> groupOf(document.triangles.size());
    for (size_t group = 0; group < document.groups.size(); ++group) {
        for (const uint32_t triangle : document.groups[group].triangles) groupOf[triangle] = group;
    }
    writeCount(out, document.triangles.size());
    for (size_t i = 0; i < document.triangles.size(); ++i) {
        const Triangle& triangle = document.triangles[i];
        out.writeZeros(2);
        for (const uint32_t vertex : triangle.vertices) out.write(static_cast<uint16_t>(vertex));
        out.writeArray(triangle.normals);
        for (const Vec2& texCoord : triangle.texCoords) out.write(texCoord.x);
        for (const Vec2& texCoord : triangle.texCoords) out.write(texCoord.y);
        out.write(kSmoothingGroup);
        out.write(groupOf[i]);
    }
}

void writeGroups(ByteWriter& out, const Document& document) {
    writeCount(out, document.groups.size());
    for (const Group& group : document.groups) {
        out.writeZeros(1);
        writeField(out, group.name, kNameSize);
        writeCount(out, group.triangles.size());
        for (const uint32_t triangle : group.triangles) out.write(static_cast<uint16_t>(triangle));
        out.write(static_cast<uint8_t>(group.material.value_or(kNoIndex)));
    }
}

void writeMaterials(ByteWriter& out, const Document& document) {
    writeCount(out, document.materials.size());
    for (const Material& material : document.materials) {
        writeField(out, material.name, kNameSize);
        out.write(std::array{material.ambient, material.diffuse, material.specular, material.emissive});
        out.write(material.shininess);
        out.write(material.opacity);
        out.write<uint8_t>((material.sphereMapped ? kSphereMapMode : 0) |
                           (material.usesTextureAlpha ? kTextureAlphaMode : 0));
        writeField(out, material.texture, kPathSize);
        writeField(out, material.alphaMap, kPathSize);
    }
}

void writeJoints(ByteWriter& out, const Document& document) {
    out.write(document.framesPerSecond);
    out.write(1.0F);  // the editor's time slider
    out.write(document.frameCount);
    writeCount(out, document.joints.size());
    for (const Joint& joint : document.joints) {
        out.writeZeros(1);
        writeField(out, joint.name, kNameSize);
        writeField(out, joint.parent, kNameSize);
        out.write(joint.rotation);
        out.write(joint.position);
        writeCount(out, joint.rotationKeys.size());
        writeCount(out, joint.positionKeys.size());
        out.writeArray(joint.rotationKeys);
        out.writeArray(joint.positionKeys);
    }
}

void writeComment(ByteWriter& out, std::string_view comment) {
    out.write(static_cast<uint32_t>(comment.size()));
    out.writeText(comment);
}

template <class T>
void writeComments(ByteWriter& out, const std::vector<T>& owners) {
    out.write<uint32_t>(std::ranges::count_if(owners, [](const T& owner) { return !owner.comment.empty(); }));
    for (uint32_t owner = 0; owner < owners.size(); ++owner) {
        if (owners[owner].comment.empty()) continue;
        out.write(owner);
        writeComment(out, owners[owner].comment);
    }
}

void writeWeightsAndSettings(ByteWriter& out, const Document& document, int32_t extension) {
    out.write(extension);
    for (const Vertex& vertex : document.vertices) {
        for (size_t slot = 1; slot < 4; ++slot) out.write(jointByte(vertex.influences[slot]));
        for (size_t slot = 0; slot < 3; ++slot) {
            out.write(static_cast<uint8_t>(std::lround(vertex.influences[slot].weight * fullWeight(extension))));
        }
        out.writeZeros(userBytes(extension));
    }
    out.write(kSectionVersion);
    out.writeZeros(document.joints.size() * sizeof(Vec3));
    out.write(kSectionVersion);
    out.write(1.0F);  // how large joints are drawn
    out.write<int32_t>(document.alphaThreshold ? kAlphaTestMode : 0);
    out.write(document.alphaThreshold.value_or(0));
}

}  // namespace

Bytes writeBinary(const Document& document, int weightExtension) {
    MemorySink sink;
    ByteWriter out(sink);
    out.writeText(kSignature);
    out.write(kNewestVersion);
    writeVertices(out, document);
    writeTriangles(out, document);
    writeGroups(out, document);
    writeMaterials(out, document);
    writeJoints(out, document);

    out.write(kSectionVersion);
    writeComments(out, document.groups);
    writeComments(out, document.materials);
    writeComments(out, document.joints);
    out.write<int32_t>(document.comment.empty() ? 0 : 1);
    if (!document.comment.empty()) writeComment(out, document.comment);
    if (weightExtension > 0) writeWeightsAndSettings(out, document, weightExtension);
    out.flush();
    return std::move(sink.bytes);
}

}  // namespace ogrecook::milkshape
