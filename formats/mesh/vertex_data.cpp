#include "formats/mesh/vertex_data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/packing.hpp>
#include <limits>

namespace ogrecook {
namespace {

using Scalar = ElementFormat::Scalar;

// Indexed by ElementType.
constexpr std::array<ElementFormat, 40> kElementFormats{{
    {"float1", Scalar::Float, 1, 4, 4, false},       {"float2", Scalar::Float, 2, 8, 4, false},
    {"float3", Scalar::Float, 3, 12, 4, false},      {"float4", Scalar::Float, 4, 16, 4, false},
    {"colour", Scalar::Abgr, 4, 4, 4, true},         {"short1", Scalar::Int16, 1, 2, 2, false},
    {"short2", Scalar::Int16, 2, 4, 2, false},       {"short3", Scalar::Int16, 3, 6, 2, false},
    {"short4", Scalar::Int16, 4, 8, 2, false},       {"ubyte4", Scalar::UInt8, 4, 4, 1, false},
    {"colour_argb", Scalar::Argb, 4, 4, 4, true},    {"colour_abgr", Scalar::Abgr, 4, 4, 4, true},
    {"double1", Scalar::Double, 1, 8, 8, false},     {"double2", Scalar::Double, 2, 16, 8, false},
    {"double3", Scalar::Double, 3, 24, 8, false},    {"double4", Scalar::Double, 4, 32, 8, false},
    {"ushort1", Scalar::UInt16, 1, 2, 2, false},     {"ushort2", Scalar::UInt16, 2, 4, 2, false},
    {"ushort3", Scalar::UInt16, 3, 6, 2, false},     {"ushort4", Scalar::UInt16, 4, 8, 2, false},
    {"int1", Scalar::Int32, 1, 4, 4, false},         {"int2", Scalar::Int32, 2, 8, 4, false},
    {"int3", Scalar::Int32, 3, 12, 4, false},        {"int4", Scalar::Int32, 4, 16, 4, false},
    {"uint1", Scalar::UInt32, 1, 4, 4, false},       {"uint2", Scalar::UInt32, 2, 8, 4, false},
    {"uint3", Scalar::UInt32, 3, 12, 4, false},      {"uint4", Scalar::UInt32, 4, 16, 4, false},
    {"byte4", Scalar::Int8, 4, 4, 1, false},         {"byte4_norm", Scalar::Int8, 4, 4, 1, true},
    {"ubyte4_norm", Scalar::UInt8, 4, 4, 1, true},   {"short2_norm", Scalar::Int16, 2, 4, 2, true},
    {"short4_norm", Scalar::Int16, 4, 8, 1, true},   {"ushort2_norm", Scalar::UInt16, 2, 4, 2, true},
    {"ushort4_norm", Scalar::UInt16, 4, 8, 1, true}, {"int_10_10_10_2_norm", Scalar::Int1010102, 4, 4, 4, true},
    {"half1", Scalar::Half, 1, 2, 1, false},         {"half2", Scalar::Half, 2, 4, 2, false},
    {"half3", Scalar::Half, 3, 6, 1, false},         {"half4", Scalar::Half, 4, 8, 2, false},
}};

constexpr std::array<int, 4> kArgbByteOfChannel{2, 1, 0, 3};
constexpr std::array<int, 4> kPackedBits{10, 10, 10, 2};

float fromInteger(double value, double largest, bool normalised) {
    return static_cast<float>(normalised ? std::max(value / largest, -1.0) : value);
}

double toInteger(float value, double smallest, double largest, bool normalised) {
    if (std::isnan(value)) return 0;
    return std::clamp(std::round(normalised ? value * largest : value), smallest, largest);
}

template <class T>
float decodeInteger(const uint8_t* source, int component, bool normalised) {
    return fromInteger(loadUnaligned<T>(source + component * sizeof(T)), std::numeric_limits<T>::max(), normalised);
}

template <class T>
void encodeInteger(float value, uint8_t* target, int component, bool normalised) {
    const double rounded = toInteger(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max(), normalised);
    storeUnaligned(target + component * sizeof(T), static_cast<T>(rounded));
}

float decodeComponent(const ElementFormat& format, const uint8_t* source, int component) {
    switch (format.scalar) {
        case Scalar::Float: return loadUnaligned<float>(source + component * sizeof(float));
        case Scalar::Double: return static_cast<float>(loadUnaligned<double>(source + component * sizeof(double)));
        case Scalar::Half: return glm::unpackHalf2x16(loadUnaligned<uint16_t>(source + component * 2)).x;
        case Scalar::Int8: return decodeInteger<int8_t>(source, component, format.normalised);
        case Scalar::UInt8:
        case Scalar::Abgr: return decodeInteger<uint8_t>(source, component, format.normalised);
        case Scalar::Argb: return decodeInteger<uint8_t>(source, kArgbByteOfChannel[component], true);
        case Scalar::Int16: return decodeInteger<int16_t>(source, component, format.normalised);
        case Scalar::UInt16: return decodeInteger<uint16_t>(source, component, format.normalised);
        case Scalar::Int32: return decodeInteger<int32_t>(source, component, false);
        case Scalar::UInt32: return decodeInteger<uint32_t>(source, component, false);
        case Scalar::Int1010102: break;
    }
    const int bits = kPackedBits[component];
    const auto atTop = static_cast<int32_t>(loadUnaligned<uint32_t>(source) << (32 - bits - 10 * component));
    return fromInteger(atTop >> (32 - bits), (1 << (bits - 1)) - 1, true);
}

void encodeComponent(const ElementFormat& format, float value, uint8_t* target, int component) {
    switch (format.scalar) {
        case Scalar::Float: return storeUnaligned(target + component * sizeof(float), value);
        case Scalar::Double: return storeUnaligned<double>(target + component * sizeof(double), value);
        case Scalar::Half:
            return storeUnaligned(target + component * 2, static_cast<uint16_t>(glm::packHalf2x16({value, 0})));
        case Scalar::Int8: return encodeInteger<int8_t>(value, target, component, format.normalised);
        case Scalar::UInt8:
        case Scalar::Abgr: return encodeInteger<uint8_t>(value, target, component, format.normalised);
        case Scalar::Argb: return encodeInteger<uint8_t>(value, target, kArgbByteOfChannel[component], true);
        case Scalar::Int16: return encodeInteger<int16_t>(value, target, component, format.normalised);
        case Scalar::UInt16: return encodeInteger<uint16_t>(value, target, component, format.normalised);
        case Scalar::Int32: return encodeInteger<int32_t>(value, target, component, false);
        case Scalar::UInt32: return encodeInteger<uint32_t>(value, target, component, false);
        case Scalar::Int1010102: break;
    }
    const int bits = kPackedBits[component];
    const int largest = (1 << (bits - 1)) - 1;
    const auto field = static_cast<uint32_t>(static_cast<int>(toInteger(value, -largest, largest, true)));
    const uint32_t earlier = component == 0 ? 0 : loadUnaligned<uint32_t>(target);
    storeUnaligned(target, earlier | (field & ((1U << bits) - 1)) << (10 * component));
}

}  // namespace

bool isKnown(ElementType type) { return static_cast<size_t>(type) < kElementFormats.size(); }

bool isKnown(Semantic semantic) { return semantic >= Semantic::Position && semantic <= Semantic::Tangent; }

const ElementFormat& formatOf(ElementType type) { return kElementFormats.at(static_cast<size_t>(type)); }

std::optional<ElementType> elementTypeNamed(std::string_view name) {
    for (size_t type = 0; type < kElementFormats.size(); ++type) {
        if (kElementFormats[type].name == name) return static_cast<ElementType>(type);
    }
    return std::nullopt;
}

std::string_view toString(Semantic semantic) {
    constexpr std::array<std::string_view, 9> kNames{"position", "blend_weights",  "blend_indices",
                                                     "normal",   "colour_diffuse", "colour_specular",
                                                     "texcoord", "binormal",       "tangent"};
    return kNames.at(static_cast<size_t>(semantic) - 1);
}

Vec4 decodeElement(ElementType type, const uint8_t* source) {
    const ElementFormat& format = formatOf(type);
    Vec4 value{0, 0, 0, 1};
    for (int i = 0; i < format.components; ++i) value[i] = decodeComponent(format, source, i);
    return value;
}

void encodeElement(ElementType type, Vec4 value, uint8_t* target) {
    const ElementFormat& format = formatOf(type);
    for (int i = 0; i < format.components; ++i) encodeComponent(format, value[i], target, i);
}

const VertexElement* VertexData::findElement(Semantic semantic, uint16_t index) const {
    for (const VertexElement& element : elements) {
        if (element.semantic == semantic && element.index == index) return &element;
    }
    return nullptr;
}

const VertexBuffer* VertexData::findBuffer(uint16_t binding) const {
    for (const VertexBuffer& buffer : buffers) {
        if (buffer.binding == binding) return &buffer;
    }
    return nullptr;
}

ElementView VertexData::view(const VertexElement& element) const {
    const VertexBuffer& buffer = *findBuffer(element.binding);
    return {element.type, count == 0 ? nullptr : buffer.data.data() + element.offset, buffer.stride};
}

}  // namespace ogrecook
