#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/math.h"

namespace ogrecook {

// The enumerations' values are the file's.
enum class Semantic : uint16_t {
    Position = 1,
    BlendWeights = 2,
    BlendIndices = 3,
    Normal = 4,
    Diffuse = 5,
    Specular = 6,
    TexCoord = 7,
    Binormal = 8,
    Tangent = 9,
};

// clang-format off
enum class ElementType : uint16_t {
    Float1 = 0, Float2, Float3, Float4,
    Colour = 4,  // of no stated order; taken as ABGR, as OGRE 13 and later do
    Short1 = 5, Short2, Short3, Short4,
    UByte4 = 9,
    ColourArgb = 10, ColourAbgr,
    Double1 = 12, Double2, Double3, Double4,
    UShort1 = 16, UShort2, UShort3, UShort4,
    Int1 = 20, Int2, Int3, Int4,
    UInt1 = 24, UInt2, UInt3, UInt4,
    Byte4 = 28, Byte4Norm, UByte4Norm,
    Short2Norm = 31, Short4Norm, UShort2Norm, UShort4Norm,
    Int1010102Norm = 35,
    Half1 = 36, Half2, Half3, Half4,
};
// clang-format on

struct ElementFormat {
    enum class Scalar { Float, Double, Half, Int8, UInt8, Int16, UInt16, Int32, UInt32, Argb, Abgr, Int1010102 };

    std::string_view name;  // as in OGRE's XML, where it has one
    Scalar scalar;
    uint8_t components;
    uint8_t size;
    uint8_t wordSize;  // the unit that OGRE swaps in a big-endian file; it leaves the newer types as they are
    bool normalised;
};

bool isKnown(ElementType type);
bool isKnown(Semantic semantic);
const ElementFormat& formatOf(ElementType type);
std::optional<ElementType> elementTypeNamed(std::string_view name);
std::string_view toString(Semantic semantic);

// An element's value as a shader sees it: colours as red, green, blue, alpha from 0 to 1, and components that the
// type lacks as 0, 0, 0, 1.
Vec4 decodeElement(ElementType type, const uint8_t* source);
// The inverse, rounding to the nearest value that the type has.
void encodeElement(ElementType type, Vec4 value, uint8_t* target);

struct VertexElement {
    uint16_t binding = 0;
    ElementType type = ElementType::Float3;
    Semantic semantic = Semantic::Position;
    uint16_t offset = 0;
    uint16_t index = 0;  // which set, of texture coordinates for instance

    bool operator==(const VertexElement&) const = default;
};

struct VertexBuffer {
    uint16_t binding = 0;
    uint16_t stride = 0;
    Blob data;  // possibly a part of the mapped file, so not aligned

    bool operator==(const VertexBuffer&) const = default;
};

struct BoneWeight {
    uint32_t vertex = 0;
    uint16_t bone = 0;
    float weight = 0;

    bool operator==(const BoneWeight&) const = default;
};

// One element of every vertex.
struct ElementView {
    ElementType type = ElementType::Float3;
    const uint8_t* first = nullptr;
    size_t stride = 0;

    const uint8_t* at(size_t vertex) const { return first + vertex * stride; }
    Vec4 operator[](size_t vertex) const {
        if (type == ElementType::Float3) return {loadUnaligned<Vec3>(at(vertex)), 1};
        return decodeElement(type, at(vertex));
    }
};

struct VertexData {
    uint32_t count = 0;
    std::vector<VertexElement> elements;
    std::vector<VertexBuffer> buffers;
    std::vector<BoneWeight> weights;

    bool operator==(const VertexData&) const = default;

    const VertexElement* findElement(Semantic semantic, uint16_t index = 0) const;
    const VertexBuffer* findBuffer(uint16_t binding) const;
    // The element's buffer must exist, as it does in a valid mesh.
    ElementView view(const VertexElement& element) const;
};

}  // namespace ogrecook
