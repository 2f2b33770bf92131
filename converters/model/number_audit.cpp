#include "converters/model/number_audit.h"

#include <algorithm>
#include <cmath>

namespace ogrecook {
namespace {

// Where this passes, as it nearly always does, no element need be looked at.
bool hasOnlyFiniteWords(ByteSpan bytes) {
    constexpr uint32_t kExponentBits = 0x7F800000;
    uint32_t found = 0;
    for (size_t word = 0; word < bytes.size() / sizeof(float); ++word) {
        found |= (~loadUnaligned<uint32_t>(bytes.data() + word * sizeof(float)) & kExponentBits) == 0 ? 1 : 0;
    }
    return found == 0;
}

std::optional<size_t> firstVertexNotFinite(const VertexData& vertices, const VertexElement& element) {
    const ElementView values = vertices.view(element);
    for (size_t vertex = 0; vertex < vertices.count; ++vertex) {
        const Vec4 value = values[vertex] * 0.0F;
        if (std::isnan(value.x + value.y + value.z + value.w)) return vertex;
    }
    return std::nullopt;
}

void auditVertices(const VertexData& vertices, std::string_view owner, const Blob& contents, std::string_view file,
                   Diagnostics& diagnostics) {
    for (const VertexBuffer& buffer : vertices.buffers) {
        const bool wordsAreFloats =
            std::all_of(vertices.elements.begin(), vertices.elements.end(), [](const auto& each) {
                return formatOf(each.type).size % sizeof(float) == 0 && each.type < ElementType::Double1;
            });
        if (wordsAreFloats && hasOnlyFiniteWords(buffer.data.bytes())) continue;
        for (const VertexElement& element : vertices.elements) {
            const auto vertex =
                element.binding == buffer.binding ? firstVertexNotFinite(vertices, element) : std::nullopt;
            if (!vertex) continue;
            Place place{std::string(file)};
            const uintptr_t offset = reinterpret_cast<uintptr_t>(vertices.view(element).at(*vertex)) -
                                     reinterpret_cast<uintptr_t>(contents.data());
            if (offset < contents.size()) place.offset = offset;
            diagnostics.add(
                {element.semantic == Semantic::Position ? Severity::Error : Severity::Warning, "mesh/not-a-number",
                 place,
                 fmt::format("the {} of vertex {} of {} is not a number", toString(element.semantic), *vertex, owner)});
        }
    }
    for (const BoneWeight& weight : vertices.weights) {
        if (std::isfinite(weight.weight)) continue;
        return diagnostics.error("mesh/not-a-number", {std::string(file)},
                                 fmt::format("a weight of vertex {} of {} is not a number", weight.vertex, owner));
    }
}

bool isFinite(const Skeleton& skeleton) {
    for (const Bone& bone : skeleton.bones) {
        const BoneKey rest{0, bone.orientation, bone.position, bone.scale};
        if (!hasOnlyFiniteWords(asBytes(std::span(&rest, 1)))) return false;
    }
    for (const SkeletalAnimation& animation : skeleton.animations) {
        const auto hasFiniteKeys = [](const BoneTrack& track) { return hasOnlyFiniteWords(asBytes(track.keys)); };
        if (!std::isfinite(animation.length) || !std::ranges::all_of(animation.tracks, hasFiniteKeys)) return false;
    }
    return true;
}

}  // namespace

void requireFiniteNumbers(const Model& model, const std::string& file) {
    Diagnostics audit;
    if (model.mesh) auditNumbers(*model.mesh, {}, file, audit);
    if (!audit.hasErrors() && (!model.skeleton || isFinite(*model.skeleton))) return;
    fail("model/overflow", {file},
         fmt::format("its {} come out too large for a float", audit.hasErrors() ? "positions" : "bones or key times"),
         "a scale, matrix or frame rate is probably absurd");
}

void auditNumbers(const Mesh& mesh, const Blob& contents, std::string_view file, Diagnostics& diagnostics) {
    if (mesh.sharedVertices) auditVertices(*mesh.sharedVertices, "the shared geometry", contents, file, diagnostics);
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        const std::optional<VertexData>& vertices = mesh.subMeshes[index].vertices;
        if (vertices) auditVertices(*vertices, fmt::format("submesh {}", index), contents, file, diagnostics);
    }
}

}  // namespace ogrecook
