#include "runtime/shader/program.h"

#include <cstddef>

namespace ogrecook::runtime::shader {
namespace {

using pack::CombineOperation;
using pack::CombineSource;
using pack::Comparison;

constexpr std::uint32_t kComponentY = 2;
constexpr std::uint32_t kComponentZ = 4;
constexpr std::uint32_t kComponentW = 8;

Vector operator+(const Vector& a, const Vector& b) { return Vector::apply(Operation::Add, a, b); }
Vector operator*(const Vector& a, const Vector& b) { return Vector::apply(Operation::Multiply, a, b); }
Vector operator-(const Vector& a, const Vector& b) { return a + b * -1.0F; }
Vector dot(const Vector& a, const Vector& b) { return Vector::apply(Operation::Dot, a, b); }
Vector atLeast(const Vector& a, const Vector& b) { return Vector::apply(Operation::AtLeast, a, b); }
Vector merge(const Vector& a, const Vector& b, std::uint32_t components) {
    return Vector::apply(Operation::Merge, a, b, components);
}
Vector smaller(const Vector& a, const Vector& b) { return Vector::apply(Operation::Minimum, a, b); }
Vector larger(const Vector& a, const Vector& b) { return Vector::apply(Operation::Maximum, a, b); }
Vector floor(const Vector& a) { return Vector::apply(Operation::Floor, a); }
Vector saturate(const Vector& a) { return smaller(larger(a, 0.0F), 1.0F); }
Vector mix(const Vector& from, const Vector& to, const Vector& amount) { return from + (to - from) * amount; }

// An 8-bit target's level for a value between 0 and 1.
Vector nearestLevel(const Vector& a) { return floor(a * 255.0F + 0.5F); }

Vector constantAt(Code& code, std::size_t offset) {
    return {code, Operand::Kind::Constant, static_cast<std::uint32_t>(offset / sizeof(glm::vec4))};
}

Vector nextInput(Code& code) { return {code, Operand::Kind::Input, code.inputCount++}; }

// Components past the last row hold the first's.
Vector transformByRows(Code& code, std::size_t offset, std::uint32_t rows, const Vector& point) {
    Vector result = dot(constantAt(code, offset), point);
    for (std::uint32_t row = 1; row < rows; ++row)
        result = merge(result, dot(constantAt(code, offset + row * sizeof(glm::vec4)), point), 1U << row);
    return result;
}

// What the vertex stage hands on, as the pixel stage reads it.
struct Interpolated {
    Vector diffuse = 0.0F;
    Vector specular = 0.0F;
    Vector depth = 0.0F;
    std::vector<Vector> coordinates;  // by layer
};

Interpolated describeVertexStage(const ShaderFeatures& features, Program& program) {
    Code& code = program.vertex;
    const auto handOn = [&](const Vector& value) {
        code.outputs.push_back(value.operand());
        return nextInput(program.pixel);
    };
    const Vector position = nextInput(code);
    code.outputs.push_back(transformByRows(code, offsetof(VertexConstants, clipRows), 4, position).operand());

    Interpolated values;
    values.diffuse = handOn(saturate(nextInput(code) * constantAt(code, offsetof(VertexConstants, tint))));
    if (features.specular) values.specular = handOn(nextInput(code));
    if (features.fog != pack::FogMode::None) {
        // Unsigned at each vertex, as in OpenGL, which thickens the fog on a triangle that reaches behind the camera.
        const Vector depth = dot(constantAt(code, offsetof(VertexConstants, depthRow)), position);
        values.depth = handOn(larger(depth, depth * -1.0F))['x'];
    }
    for (std::uint32_t index = 0; index < features.layerCount; ++index) {
        const LayerFeatures& layer = features.layers[index];
        values.coordinates.emplace_back(0.0F);
        if (!layer.textured) continue;
        const Vector stored = layer.coordinateWidth > 0 ? nextInput(code) : merge(0.0F, position, kComponentW);
        const std::size_t rows = offsetof(VertexConstants, layers) + index * sizeof(VertexConstants::layers[0]);
        values.coordinates.back() = handOn(transformByRows(code, rows, layer.cube ? 3 : 2, stored));
    }
    return values;
}

class LayerCode {
public:
    LayerCode(Code& code, const LayerFeatures& features, std::uint32_t index, const Interpolated& inputs,
              const Vector& current)
        : code_(code), features_(features), index_(index), inputs_(inputs), current_(current), texel_(sample()) {}

    Vector result() const {
        const Vector factors = constant(offsetof(LayerConstants, factors));
        const Vector colour = combine(features_.colour, factors['x']);
        const CombineOperation operation = features_.colour.operation;
        if (features_.colour == features_.alpha && operation != CombineOperation::BlendManual) return colour;
        return merge(colour, combine(features_.alpha, factors['y']), kComponentW);
    }

private:
    Vector constant(std::size_t offset) const {
        return constantAt(code_, offsetof(PixelConstants, layers) + index_ * sizeof(LayerConstants) + offset);
    }

    // A literal that operations can start from.
    Vector uniform(float value) const {
        return merge(inputs_.diffuse, value, 1 | kComponentY | kComponentZ | kComponentW);
    }

    Vector sample() const {
        if (!features_.textured) return uniform(1);
        const Vector& place = inputs_.coordinates[index_];
        const auto slot = static_cast<std::uint32_t>(code_.textures.size());
        code_.textures.push_back(features_.cube ? TextureKind::Cube : TextureKind::Flat);
        const Vector texel = Vector::apply(Operation::Sample, place, 0.0F, slot);
        return features_.borderU || features_.borderV ? withBorder(texel, place) : texel;
    }

    // The width and height of the level that is sampled, in x and y.
    Vector sampledSize(const Vector& place) const {
        const Vector size = constant(offsetof(LayerConstants, size));
        if (features_.borderMip == pack::MipFilter::None) return size;
        const Vector across = Vector::apply(Operation::SlopeAcross, place) * size;
        const Vector down = Vector::apply(Operation::SlopeDown, place) * size;
        Vector level =
            Vector::apply(Operation::Logarithm, larger(larger(dot(across, across), dot(down, down)), 1.0F)) * 0.5F;
        if (features_.borderMip == pack::MipFilter::Nearest) level = floor(level + 0.5F);
        return larger(size * Vector::apply(Operation::PowerOfTwo, level * -1.0F), 1.0F);
    }

    // Fades to the border over the texel that straddles each edge, as filtering would.
    Vector withBorder(const Vector& texel, const Vector& place) const {
        const Vector inside = saturate(smaller(place, 1.0F - place) * sampledSize(place) + 0.5F);
        const Vector share = (features_.borderU ? inside['x'] : 1.0F) * (features_.borderV ? inside['y'] : 1.0F);
        return mix(constant(offsetof(LayerConstants, borderColour)), texel, share);
    }

    Vector source(CombineSource which, std::size_t manual) const {
        switch (which) {
            case CombineSource::Current: return current_;
            case CombineSource::Texture: return texel_;
            case CombineSource::Diffuse: return inputs_.diffuse;
            case CombineSource::Specular: return uniform(0) + inputs_.specular;
            default: return saturate(constant(manual));
        }
    }

    Vector combine(const pack::Combine& how, const Vector& factor) const {
        const Vector a = source(how.first, offsetof(LayerConstants, manualFirst));
        const Vector b = source(how.second, offsetof(LayerConstants, manualSecond));
        switch (how.operation) {
            case CombineOperation::First: return a;
            case CombineOperation::Second: return b;
            case CombineOperation::Modulate: return a * b;
            case CombineOperation::Modulate2: return saturate(a * b * 2.0F);
            case CombineOperation::Modulate4: return saturate(a * b * 4.0F);
            case CombineOperation::Add: return saturate(a + b);
            case CombineOperation::AddSigned: return saturate(a + b + -0.5F);
            case CombineOperation::AddSmooth: return a + b - a * b;
            case CombineOperation::Subtract: return saturate(a - b);
            case CombineOperation::BlendDiffuseAlpha: return mix(b, a, inputs_.diffuse['w']);
            case CombineOperation::BlendTextureAlpha: return mix(b, a, texel_['w']);
            case CombineOperation::BlendCurrentAlpha: return mix(b, a, current_['w']);
            case CombineOperation::BlendManual: return mix(b, a, saturate(factor));
            case CombineOperation::BlendDiffuseColour: return mix(b, a, inputs_.diffuse);
            default: return saturate(dot(merge(a + -0.5F, 0.0F, kComponentW), b + -0.5F) * 4.0F);
        }
    }

    Code& code_;
    const LayerFeatures& features_;
    std::uint32_t index_;
    const Interpolated& inputs_;
    Vector current_;
    Vector texel_;
};

// How much of a surface's own colour is left.
Vector fogClearness(pack::FogMode mode, const Vector& depth, const Vector& curve) {
    if (mode == pack::FogMode::Linear) return saturate(depth * curve['x'] + curve['y']);
    const Vector reach = mode == pack::FogMode::Exponential ? depth : depth * depth;
    return saturate(Vector::apply(Operation::PowerOfTwo, reach * curve['x']));
}

// 1 where `a comparison b` holds, else 0.
Vector holds(Comparison comparison, const Vector& a, const Vector& b) {
    switch (comparison) {
        case Comparison::Less: return 1.0F - atLeast(a, b);
        case Comparison::Equal: return atLeast(a, b) * atLeast(b, a);
        case Comparison::LessEqual: return atLeast(b, a);
        case Comparison::Greater: return 1.0F - atLeast(b, a);
        case Comparison::NotEqual: return 1.0F - holds(Comparison::Equal, a, b);
        case Comparison::GreaterEqual: return atLeast(a, b);
        default: return a * 0.0F;
    }
}

void describePixelStage(const ShaderFeatures& features, const Interpolated& inputs, Code& code) {
    Vector colour = inputs.diffuse;
    for (std::uint32_t index = 0; index < features.layerCount; ++index)
        colour = LayerCode(code, features.layers[index], index, inputs, colour).result();
    if (features.specular) colour = colour + inputs.specular;  // clamped only after fog, by the target

    const Vector fogAndReference = constantAt(code, offsetof(PixelConstants, fogColourAndAlphaReference));
    if (features.fog != pack::FogMode::None) {
        const Vector clearness =
            fogClearness(features.fog, inputs.depth, constantAt(code, offsetof(PixelConstants, fogCurve)));
        colour = merge(mix(fogAndReference, colour, clearness), colour, kComponentW);
    }
    if (features.alphaTest != Comparison::Always) {
        const Vector alpha = nearestLevel(colour['w']);
        Vector::apply(Operation::DiscardIfZero, holds(features.alphaTest, alpha, nearestLevel(fogAndReference['w'])));
    }
    code.outputs.push_back(colour.operand());
}

}  // namespace

Program programFor(const ShaderFeatures& features) {
    Program program;
    describePixelStage(features, describeVertexStage(features, program), program.pixel);
    return program;
}

}  // namespace ogrecook::runtime::shader
