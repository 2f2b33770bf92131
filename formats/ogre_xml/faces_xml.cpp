// Operation types and index lists, both ways.

#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {
namespace {

constexpr std::array<std::string_view, 3> kCorners{"v1", "v2", "v3"};

// How many indices the first <face> and each later one holds. OGRE has no faces for the other operations.
struct FaceShape {
    size_t first = 0;
    size_t later = 0;
};

FaceShape faceShape(Operation operation) {
    switch (operation) {
        case Operation::TriangleList: return {3, 3};
        case Operation::LineList: return {2, 2};
        case Operation::TriangleStrip:
        case Operation::TriangleFan: return {3, 1};
        default: return {};
    }
}

}  // namespace

Operation readOperationXml(XmlElement subMesh) {
    const std::string_view attribute = subMesh.find("true_operationtype") ? "true_operationtype" : "operationtype";
    const std::optional<Operation> operation = operationNamed(toLower(subMesh.text(attribute, "triangle_list")));
    if (!operation) subMesh.failValue(attribute, "an operation type, such as triangle_list");
    return *operation;
}

void writeOperationXml(XmlWriter& out, Operation operation) {
    const std::string name = toString(operation);
    const bool unknownToOgre = name.starts_with("patch");
    out.attribute("operationtype", unknownToOgre ? "point_list" : name);
    if (unknownToOgre) out.attribute("true_operationtype", name);
}

std::vector<uint32_t> readFacesXml(XmlElement list, Operation operation, uint32_t vertexCount) {
    const FaceShape shape = faceShape(operation);
    const bool connected = shape.first != shape.later;
    // In a strip or fan only the first face's v2 and v3 count, and a window cannot tell which face is first.
    constexpr uint32_t kAbsent = UINT32_MAX;
    std::vector<uint32_t> indices = XmlWindows(list).collect<uint32_t>([&](XmlElement face, auto& items) {
        if (!face.is("face")) face.failUnknown({"face"});
        for (size_t corner = 0; corner < (shape.first > 0 ? shape.first : kCorners.size()); ++corner) {
            if (corner < std::max<size_t>(shape.later, 1) || face.find(kCorners[corner])) {
                items.push_back(readIndex(face, kCorners[corner], vertexCount, "vertex"));
            } else if (connected) {
                items.push_back(kAbsent);
            }
        }
    });
    if (connected && !indices.empty()) {
        if (indices[1] == kAbsent || indices[2] == kAbsent) {
            list.fail("xml/missing-attribute", "the first <face> of a strip or fan needs v1, v2 and v3");
        }
        const size_t faces = indices.size() / kCorners.size();
        for (size_t face = 1; face < faces; ++face) indices[face + 2] = indices[face * kCorners.size()];
        indices.resize(faces + 2);
    }
    for (const std::string_view word : splitWords(list.text("further_indices", ""))) {
        const std::optional<uint32_t> index = parseNumber<uint32_t>(word);
        if (!index || *index >= vertexCount) list.failValue("further_indices", "a list of vertices that exist");
        indices.push_back(*index);
    }
    return indices;
}

void writeFacesXml(XmlWriter& out, std::string_view countName, Operation operation,
                   const std::vector<uint32_t>& indices) {
    const FaceShape shape = faceShape(operation);
    const size_t faces =
        shape.first == 0 || indices.size() < shape.first ? 0 : 1 + (indices.size() - shape.first) / shape.later;
    const auto start = [&](size_t face) { return face == 0 ? 0 : shape.first + (face - 1) * shape.later; };
    out.attribute(countName, faces);
    if (start(faces) < indices.size()) {
        std::string further;
        for (size_t i = start(faces); i < indices.size(); ++i) further.append(" ").append(std::to_string(indices[i]));
        out.attribute("further_indices", trim(further));
    }
    out.children(faces, 4 * kXmlGrain, [&](XmlWriter& writer, size_t face) {
        writer.begin("face");
        for (size_t i = start(face); i < start(face + 1); ++i) writer.attribute(kCorners[i - start(face)], indices[i]);
        writer.end();
    });
}

}  // namespace ogrecook
