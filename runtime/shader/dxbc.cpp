// The numbers are those of Direct3D 10's tokenised program format.

#include <bit>
#include <cstring>

#include "runtime/shader/dxbc_container.h"
#include "runtime/shader/emit.h"

namespace ogrecook::runtime::shader {
namespace dxbc {
namespace {

using Tokens = std::vector<std::uint32_t>;

enum Opcode : std::uint32_t {
    Add = 0,
    And = 1,
    DerivativeX = 11,
    DerivativeY = 12,
    Discard = 13,
    Dp4 = 17,
    Exp = 25,
    Ge = 29,
    Log = 47,
    Min = 51,
    Max = 52,
    Mov = 54,
    Mul = 56,
    Ret = 62,
    RoundDown = 65,
    Sample = 69,
    DeclareResource = 88,
    DeclareConstants = 89,
    DeclareSampler = 90,
    DeclareInput = 95,
    DeclarePixelInput = 98,
    DeclareOutput = 101,
    DeclareSystemOutput = 103,
    DeclareTemporaries = 104,
};

enum class File : std::uint32_t {
    Temporary = 0,
    Input = 1,
    Output = 2,
    Immediate = 4,
    Sampler = 6,
    Resource = 7,
    Constants = 8
};

// Fields of an instruction's first token.
constexpr std::uint32_t kFlatResource = 3U << 11;
constexpr std::uint32_t kCubeResource = 6U << 11;
constexpr std::uint32_t kPerspectiveInterpolation = 2U << 11;
constexpr unsigned kLengthShift = 24;

// Fields of an operand's first token.
constexpr std::uint32_t kFourComponents = 2;
constexpr std::uint32_t kBySwizzle = 1U << 2;
constexpr std::uint32_t kByOneComponent = 2U << 2;
constexpr unsigned kSelectionShift = 4;
constexpr unsigned kFileShift = 12;
constexpr unsigned kIndexCountShift = 20;

constexpr std::uint32_t kAllComponents = 0xF;
constexpr std::uint32_t kFloatTexels = 0x5555;
constexpr std::uint32_t kFloatComponents = 3;
constexpr std::uint32_t kPositionSystemValue = 1;
constexpr std::uint32_t kVertexShader40 = 0x10040;
constexpr std::uint32_t kPixelShader40 = 0x40;

Tokens reference(File file, std::uint32_t selection, Tokens indices) {
    const auto count = static_cast<std::uint32_t>(indices.size());
    indices.insert(indices.begin(),
                   selection | static_cast<std::uint32_t>(file) << kFileShift | count << kIndexCountShift);
    return indices;
}

Tokens masked(File file, std::uint32_t index, std::uint32_t mask = kAllComponents) {
    return reference(file, kFourComponents | mask << kSelectionShift, {index});
}

Tokens swizzled(File file, Tokens indices, const Swizzle& swizzle = kNoSwizzle) {
    const std::uint32_t order = swizzle[0] | swizzle[1] << 2U | swizzle[2] << 4U | swizzle[3] << 6U;
    return reference(file, kFourComponents | kBySwizzle | order << kSelectionShift, std::move(indices));
}

Tokens immediate(float value) {
    Tokens tokens = reference(File::Immediate, kFourComponents, {});
    tokens.insert(tokens.end(), 4, std::bit_cast<std::uint32_t>(value));
    return tokens;
}

struct SignatureElement {
    std::string_view name;
    std::uint32_t semanticIndex = 0;
    std::uint32_t systemValue = 0;
    bool masked = false;  // an input that is read, or an output that is never written
};

// An element's register is its position.
Tokens signatureOf(const std::vector<SignatureElement>& elements) {
    constexpr std::uint32_t kHeaderWords = 2;
    constexpr std::uint32_t kElementWords = 6;
    const auto count = static_cast<std::uint32_t>(elements.size());
    Tokens tokens{count, kHeaderWords * sizeof(std::uint32_t)};
    std::string names;
    for (std::uint32_t index = 0; index < count; ++index) {
        const SignatureElement& element = elements[index];
        const auto nameOffset =
            static_cast<std::uint32_t>((kHeaderWords + count * kElementWords) * sizeof(std::uint32_t) + names.size());
        tokens.insert(tokens.end(), {nameOffset, element.semanticIndex, element.systemValue, kFloatComponents, index,
                                     kAllComponents | (element.masked ? kAllComponents << 8U : 0)});
        names.append(element.name).push_back('\0');
    }
    const std::size_t start = tokens.size();
    tokens.resize(start + (names.size() + 3) / 4);
    std::memcpy(&tokens[start], names.data(), names.size());
    return tokens;
}

class Assembler {
public:
    explicit Assembler(const Code& code) : code_(code), vertex_(code.stage == StageKind::Vertex) {}

    Tokens write() {
        tokens_ = {vertex_ ? kVertexShader40 : kPixelShader40, 0};
        declare();
        for (std::uint32_t index = 0; index < code_.instructions.size(); ++index)
            translate(code_.instructions[index], index);
        for (std::uint32_t index = 0; index < code_.outputs.size(); ++index)
            put(Mov, {masked(File::Output, index), source(code_.outputs[index])});
        put(Ret, {});
        tokens_[1] = static_cast<std::uint32_t>(tokens_.size());
        const std::array<DxbcChunk, 3> chunks{
            {{"ISGN", inputSignature()}, {"OSGN", outputSignature()}, {"SHDR", tokens_}}};
        return dxbcContainer(chunks);
    }

private:
    static constexpr SignatureElement kPosition{"SV_Position", 0, kPositionSystemValue};

    // The stages' registers must match, so the pixel stage's first is the position, which it does not read.
    std::uint32_t inputRegister(std::uint32_t index) const { return vertex_ ? index : index + 1; }

    Tokens inputSignature() const {
        std::vector<SignatureElement> elements(inputRegister(0), kPosition);
        for (std::uint32_t index = 0; index < code_.inputCount; ++index)
            elements.push_back({"TEXCOORD", index, 0, true});
        return signatureOf(elements);
    }

    Tokens outputSignature() const {
        std::vector<SignatureElement> elements{vertex_ ? kPosition : SignatureElement{"SV_Target"}};
        for (std::uint32_t index = 1; index < code_.outputs.size(); ++index)
            elements.push_back({"TEXCOORD", index - 1});
        return signatureOf(elements);
    }

    void put(std::uint32_t opcode, std::initializer_list<Tokens> operands) {
        const std::size_t start = tokens_.size();
        tokens_.push_back(opcode);
        for (const Tokens& operand : operands) tokens_.insert(tokens_.end(), operand.begin(), operand.end());
        tokens_[start] |= static_cast<std::uint32_t>(tokens_.size() - start) << kLengthShift;
    }

    void declare() {
        put(DeclareConstants, {swizzled(File::Constants, {0, kConstantVectors})});
        for (std::uint32_t slot = 0; slot < code_.textures.size(); ++slot)
            put(DeclareSampler, {reference(File::Sampler, 0, {slot})});
        for (std::uint32_t slot = 0; slot < code_.textures.size(); ++slot)
            put(DeclareResource | (code_.textures[slot] == TextureKind::Cube ? kCubeResource : kFlatResource),
                {reference(File::Resource, 0, {slot}), {kFloatTexels}});
        for (std::uint32_t index = 0; index < code_.inputCount; ++index)
            put(vertex_ ? std::uint32_t{DeclareInput} : DeclarePixelInput | kPerspectiveInterpolation,
                {masked(File::Input, inputRegister(index))});
        if (vertex_) put(DeclareSystemOutput, {masked(File::Output, 0), {kPositionSystemValue}});
        for (std::uint32_t index = vertex_ ? 1 : 0; index < code_.outputs.size(); ++index)
            put(DeclareOutput, {masked(File::Output, index)});
        if (!code_.instructions.empty())
            put(DeclareTemporaries, {{static_cast<std::uint32_t>(code_.instructions.size())}});
    }

    Tokens source(const Operand& operand) const {
        switch (operand.kind) {
            case Operand::Kind::Literal: return immediate(operand.literal);
            case Operand::Kind::Input: return swizzled(File::Input, {inputRegister(operand.index)}, operand.swizzle);
            case Operand::Kind::Constant: return swizzled(File::Constants, {0, operand.index}, operand.swizzle);
            default: return swizzled(File::Temporary, {operand.index}, operand.swizzle);
        }
    }

    // Each instruction has a temporary of its own.
    void translate(const Instruction& instruction, std::uint32_t temporary) {
        const Tokens result = masked(File::Temporary, temporary);
        const Tokens a = source(instruction.first);
        const Tokens b = source(instruction.second);
        const std::uint32_t detail = instruction.detail;
        switch (instruction.operation) {
            case Operation::Add: return put(Add, {result, a, b});
            case Operation::Multiply: return put(Mul, {result, a, b});
            case Operation::Minimum: return put(Min, {result, a, b});
            case Operation::Maximum: return put(Max, {result, a, b});
            case Operation::Dot:
                put(Dp4, {masked(File::Temporary, temporary, 1), a, b});  // libvkd3d 1.2 can write only one component
                return put(Mov, {result, swizzled(File::Temporary, {temporary}, Swizzle{})});
            case Operation::Floor: return put(RoundDown, {result, a});
            case Operation::PowerOfTwo: return put(Exp, {result, a});
            case Operation::Logarithm: return put(Log, {result, a});
            case Operation::SlopeAcross: return put(DerivativeX, {result, a});
            case Operation::SlopeDown: return put(DerivativeY, {result, a});
            case Operation::AtLeast:
                put(Ge, {result, a, b});  // true is all ones
                return put(And, {result, swizzled(File::Temporary, {temporary}), immediate(1)});
            case Operation::Merge:
                put(Mov, {result, a});
                // Not a move: libvkd3d 1.2 ignores its mask where the source has no swizzle.
                return put(Mul, {masked(File::Temporary, temporary, detail), b, immediate(1)});
            case Operation::Sample:
                return put(Sample,
                           {result, a, swizzled(File::Resource, {detail}), reference(File::Sampler, 0, {detail})});
            case Operation::DiscardIfZero:
                put(Mov, {result, a});
                return put(Discard, {reference(File::Temporary, kFourComponents | kByOneComponent, {temporary})});
        }
    }

    const Code& code_;
    bool vertex_;
    Tokens tokens_;
};

}  // namespace
}  // namespace dxbc

std::vector<std::uint32_t> toDxbc(const Code& code) { return dxbc::Assembler(code).write(); }

}  // namespace ogrecook::runtime::shader
