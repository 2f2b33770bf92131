#include <fmt/core.h>

#include "runtime/shader/emit.h"

namespace ogrecook::runtime::shader {
namespace {

std::string glslInput(const Code& code, std::uint32_t index) {
    return fmt::format("{}{}", code.stage == StageKind::Vertex ? "stored" : "passed", index);
}

std::string glslOutput(const Code& code, std::size_t index) {
    if (code.stage == StageKind::Pixel) return "colour";
    return index == 0 ? "gl_Position" : fmt::format("passed{}", index - 1);
}

std::string glslOperand(const Code& code, const Operand& operand) {
    std::string text;
    switch (operand.kind) {
        case Operand::Kind::Literal: return fmt::format("vec4({})", operand.literal);
        case Operand::Kind::Input: text = glslInput(code, operand.index); break;
        case Operand::Kind::Constant:
            text = fmt::format("constants{}[{}]", static_cast<int>(code.stage), operand.index);
            break;
        case Operand::Kind::Result: text = fmt::format("r{}", operand.index); break;
    }
    if (operand.swizzle == kNoSwizzle) return text;
    text += '.';
    for (const std::uint8_t component : operand.swizzle) text += "xyzw"[component];
    return text;
}

std::string glslExpression(const Code& code, const Instruction& instruction) {
    const std::string a = glslOperand(code, instruction.first);
    const std::string b = glslOperand(code, instruction.second);
    const auto pick = [&](unsigned component) {
        return fmt::format("{}.{}", ((instruction.detail >> component) & 1U) != 0 ? b : a, "xyzw"[component]);
    };
    switch (instruction.operation) {
        case Operation::Add: return fmt::format("{} + {}", a, b);
        case Operation::Multiply: return fmt::format("{} * {}", a, b);
        case Operation::Minimum: return fmt::format("min({}, {})", a, b);
        case Operation::Maximum: return fmt::format("max({}, {})", a, b);
        case Operation::Dot: return fmt::format("vec4(dot({}, {}))", a, b);
        case Operation::AtLeast: return fmt::format("step({}, {})", b, a);
        case Operation::Floor: return fmt::format("floor({})", a);
        case Operation::PowerOfTwo: return fmt::format("exp2({})", a);
        case Operation::Logarithm: return fmt::format("log2({})", a);
        case Operation::SlopeAcross: return fmt::format("dFdx({})", a);
        case Operation::SlopeDown: return fmt::format("dFdy({})", a);
        case Operation::Merge: return fmt::format("vec4({}, {}, {}, {})", pick(0), pick(1), pick(2), pick(3));
        default:
            return fmt::format("texture(texture{}_, {}.{})", instruction.detail, a,
                               code.textures[instruction.detail] == TextureKind::Cube ? "xyz" : "xy");
    }
}

std::string glslDeclarations(const Code& code) {
    const bool vertex = code.stage == StageKind::Vertex;
    std::string text = fmt::format("layout(std140, binding = {0}) uniform Block{0} {{ vec4 constants{0}[{1}]; }};\n",
                                   static_cast<int>(code.stage), kConstantVectors);
    for (std::uint32_t index = 0; index < code.inputCount; ++index)
        text += fmt::format("layout(location = {}) in vec4 {};\n", index, glslInput(code, index));
    // Later passes test depth for equality with the first's.
    if (vertex) text += "invariant gl_Position;\n";
    for (std::size_t index = vertex ? 1 : 0, location = 0; index < code.outputs.size(); ++index, ++location)
        text += fmt::format("layout(location = {}) out vec4 {};\n", location, glslOutput(code, index));
    for (std::size_t slot = 0; slot < code.textures.size(); ++slot)
        text += fmt::format("layout(binding = {0}) uniform sampler{1} texture{0}_;\n", slot,
                            code.textures[slot] == TextureKind::Cube ? "Cube" : "2D");
    return text;
}

}  // namespace

std::string toGlsl(const Code& code) {
    std::string text = "#version 450 core\n" + glslDeclarations(code) + "void main() {\n";
    for (std::size_t index = 0; index < code.instructions.size(); ++index) {
        const Instruction& instruction = code.instructions[index];
        text += instruction.operation == Operation::DiscardIfZero
                    ? fmt::format("    if ({}.x == 0.0) discard;\n", glslOperand(code, instruction.first))
                    : fmt::format("    vec4 r{} = {};\n", index, glslExpression(code, instruction));
    }
    for (std::size_t index = 0; index < code.outputs.size(); ++index)
        text += fmt::format("    {} = {};\n", glslOutput(code, index), glslOperand(code, code.outputs[index]));
    if (code.stage == StageKind::Vertex) text += "    gl_Position.y = -gl_Position.y;\n";
    return text + "}\n";
}

}  // namespace ogrecook::runtime::shader
