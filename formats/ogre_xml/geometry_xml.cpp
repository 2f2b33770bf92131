// Vertices, both ways.

#include <algorithm>
#include <bitset>
#include <cmath>

#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/ogre_xml/buffer_layout.h"

namespace ogrecook {
namespace {

using Spelling = LayoutElement::Spelling;

constexpr size_t kLargestElement = 32;

bool holdsFloats(ElementType type) { return type <= ElementType::Float4; }

// OGRE rounds channels down, so the same XML gives the same bytes here.
void encodeColour(ElementType type, Vec4 colour, uint8_t* target) {
    const ElementFormat& format = formatOf(type);
    if (format.normalised && format.size == format.components) {
        for (int i = 0; i < 4; ++i) colour[i] = std::floor(colour[i] * 255) / 255;
    }
    encodeElement(type, colour, target);
}

Vec4 readColourAttribute(XmlElement child, std::string_view attribute) {
    const std::vector<std::string_view> words = splitWords(child.text(attribute));
    Vec4 colour(1);
    bool valid = words.size() == 3 || words.size() == 4;
    for (size_t i = 0; valid && i < words.size(); ++i) {
        colour[static_cast<int>(i)] = parseNumber<float>(words[i]).value_or(NAN);
        valid = std::isfinite(colour[static_cast<int>(i)]);
    }
    if (!valid) child.failValue(attribute, "three or four numbers");
    return colour;
}

void readVertexValue(XmlElement child, const LayoutElement& each, uint8_t* target) {
    const ElementType type = each.element.type;
    if (child.find("bits")) {
        const Bytes bits = readHex(child, "bits");
        if (bits.size() != formatOf(type).size) child.failValue("bits", fmt::format("a {}", formatOf(type).name));
        std::copy(bits.begin(), bits.end(), target);
        return;
    }
    if (each.spelling == Spelling::Colour)
        return encodeColour(type, readColourAttribute(child, each.attributes[0]), target);
    Vec4 value(0);
    const auto components = static_cast<int>(each.attributes.size());
    for (int i = 0; i < components; ++i) value[i] = child.real(each.attributes[i]);
    if (holdsFloats(type)) {
        for (int i = 0; i < components; ++i) storeUnaligned(target + i * sizeof(float), value[i]);
    } else if (each.spelling == Spelling::UnitShorts) {
        for (int i = 0; i < components; ++i) {
            const auto scaled = static_cast<int>(std::clamp(value[i], -1.0F, 1.0F) * UINT16_MAX);
            storeUnaligned(target + i * sizeof(uint16_t), static_cast<uint16_t>(scaled));
        }
    } else {
        encodeElement(each.spelling == Spelling::UnitBytes ? ElementType::UByte4Norm : type, value, target);
    }
}

void readVertex(XmlElement vertex, const BufferLayout& layout, uint8_t* target) {
    if (!vertex.is("vertex")) vertex.failUnknown({"vertex"});
    std::bitset<kMostVertexElements + 8> done;
    size_t doneCount = 0;
    for (const XmlElement child : vertex) {
        size_t i = 0;
        while (i < layout.elements.size() && (done[i] || !child.is(layout.elements[i].tag))) ++i;
        if (i < layout.elements.size()) {
            readVertexValue(child, layout.elements[i], target + layout.elements[i].element.offset);
            done[i] = true;
            ++doneCount;
            continue;
        }
        // OGRE passes over values that the buffer does not declare, and exporters rely on that.
        vertex.allowChildren({"position", "normal", "tangent", "binormal", "colour_diffuse", "colour_specular",
                              "texcoord", "blend_weights", "blend_indices"});
    }
    for (size_t i = 0; doneCount < layout.elements.size(); ++i) {
        if (!done[i]) vertex.fail("xml/missing-element", fmt::format("<vertex> lacks a <{}>", layout.elements[i].tag));
    }
}

void writeVertexValue(XmlWriter& out, const LayoutElement& each, const uint8_t* source) {
    const ElementType type = each.element.type;
    out.begin(each.tag);
    bool exact = true;
    if (holdsFloats(type) && each.spelling == Spelling::Components) {
        for (size_t i = 0; i < each.attributes.size(); ++i) {
            const auto component = loadUnaligned<float>(source + i * sizeof(float));
            exact = exact && std::isfinite(component);
            out.attribute(each.attributes[i], component);
        }
    } else {
        const Vec4 value = decodeElement(type, source);
        std::array<uint8_t, kLargestElement> readBack{};
        if (each.spelling == Spelling::Colour) {
            out.attribute(each.attributes[0], fmt::format("{} {} {} {}", value.r, value.g, value.b, value.a));
            encodeColour(type, value, readBack.data());
        } else {
            for (size_t i = 0; i < each.attributes.size(); ++i)
                out.attribute(each.attributes[i], value[static_cast<int>(i)]);
            encodeElement(type, value, readBack.data());
        }
        exact = std::isfinite(value.x + value.y + value.z + value.w) &&
                std::equal(source, source + formatOf(type).size, readBack.begin());
    }
    if (!exact) out.attribute("bits", toHex({source, formatOf(type).size}));
    out.end();
}

void addBuffer(VertexData& vertices, const BufferLayout& layout, Blob data) {
    for (const LayoutElement& each : layout.elements) vertices.elements.push_back(each.element);
    vertices.buffers.push_back({layout.binding, layout.stride, std::move(data)});
}

}  // namespace

VertexData readGeometryXml(XmlElement geometry, Diagnostics& diagnostics) {
    geometry.allowChildren({"vertexbuffer"});
    VertexData vertices;
    for (const XmlElement buffer : geometry) {
        const BufferLayout layout = readBufferLayout(buffer, vertices);
        if (layout.elements.empty()) continue;  // what OGRE's converter makes of a buffer of blend weights
        Bytes data = XmlWindows(buffer).collect<uint8_t>([&](XmlElement vertex, Bytes& items) {
            items.resize(items.size() + layout.stride);
            readVertex(vertex, layout, &items[items.size() - layout.stride]);
        });
        const size_t count = data.size() / layout.stride;
        if (!vertices.buffers.empty() && count != vertices.count) {
            buffer.fail("mesh/bad-declaration", fmt::format("this buffer has {}, and the one before it has {}",
                                                            counted(count, "vertex", "vertices"), vertices.count));
        }
        vertices.count = static_cast<uint32_t>(count);
        addBuffer(vertices, layout, Blob::from(std::move(data)));
        if (vertices.elements.size() > kMostVertexElements) break;
    }
    if (const std::string problem = declarationProblem(vertices); !problem.empty()) {
        geometry.fail("mesh/bad-declaration", problem);
    }
    checkClaimedCount(geometry, "vertexcount", vertices.count, diagnostics);
    return vertices;
}

void writeGeometryXml(XmlWriter& out, std::string_view elementName, const VertexData& vertices) {
    out.begin(elementName).attribute("vertexcount", vertices.count);
    VertexData earlier;
    for (const VertexBuffer& buffer : vertices.buffers) {
        const BufferLayout layout = writeBufferLayout(out.begin("vertexbuffer"), vertices, buffer, earlier);
        out.children(vertices.count, kXmlGrain, [&](XmlWriter& writer, size_t vertex) {
            writer.begin("vertex");
            const uint8_t* source = buffer.data.data() + vertex * buffer.stride;
            for (const LayoutElement& each : layout.elements)
                writeVertexValue(writer, each, source + each.element.offset);
            writer.end();
        });
        out.end();
        addBuffer(earlier, layout, {});
    }
    out.end();
}

}  // namespace ogrecook
