// The numbers are those of the SPIR-V specification and of its GLSL.std.450 instruction set.

#include <bit>
#include <cstring>
#include <map>

#include "runtime/shader/emit.h"

namespace ogrecook::runtime::shader {
namespace spirv {
namespace {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;

enum class Op : std::uint32_t {
    ExtInstImport = 11,
    ExtInst = 12,
    MemoryModel = 14,
    EntryPoint = 15,
    ExecutionMode = 16,
    Capability = 17,
    TypeVoid = 19,
    TypeBool = 20,
    TypeInt = 21,
    TypeFloat = 22,
    TypeVector = 23,
    TypeImage = 25,
    TypeSampledImage = 27,
    TypeArray = 28,
    TypeStruct = 30,
    TypePointer = 32,
    TypeFunction = 33,
    Constant = 43,
    ConstantComposite = 44,
    Function = 54,
    FunctionEnd = 56,
    Variable = 59,
    Load = 61,
    Store = 62,
    AccessChain = 65,
    Decorate = 71,
    MemberDecorate = 72,
    VectorShuffle = 79,
    CompositeConstruct = 80,
    CompositeExtract = 81,
    ImageSampleImplicitLod = 87,
    FAdd = 129,
    FMul = 133,
    Dot = 148,
    FOrdEqual = 180,
    DPdx = 207,
    DPdy = 208,
    SelectionMerge = 247,
    Label = 248,
    BranchConditional = 250,
    Kill = 252,
    Return = 253,
};

enum Extended : std::uint32_t { Floor = 8, Exp2 = 29, Log2 = 30, FMin = 37, FMax = 40, Step = 48 };
enum Storage : std::uint32_t { UniformConstant = 0, Input = 1, Uniform = 2, Output = 3 };
enum Decoration : std::uint32_t {
    Block = 2,
    ArrayStride = 6,
    BuiltIn = 11,
    Invariant = 18,
    Location = 30,
    Binding = 33,
    DescriptorSet = 34,
    Offset = 35
};

constexpr std::uint32_t kMagicNumber = 0x07230203;
constexpr std::uint32_t kVersion = 0x10000;
constexpr std::uint32_t kShaderCapability = 1;
constexpr std::uint32_t kLogicalAddressing = 0;
constexpr std::uint32_t kGlslMemoryModel = 1;
constexpr std::uint32_t kVertexModel = 0;
constexpr std::uint32_t kFragmentModel = 4;
constexpr std::uint32_t kOriginUpperLeft = 7;
constexpr std::uint32_t kPositionBuiltIn = 0;
constexpr std::uint32_t kFlatDimension = 1;
constexpr std::uint32_t kCubeDimension = 3;
constexpr std::uint32_t kWordBits = 32;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words wordsOf(std::string_view text) {
    Words words(text.size() / sizeof(std::uint32_t) + 1);
    std::memcpy(words.data(), text.data(), text.size());
    return words;
}

void put(Words& section, Op op, const Words& operands = {}) {
    section.push_back(static_cast<std::uint32_t>((operands.size() + 1) << 16) | static_cast<std::uint32_t>(op));
    section.insert(section.end(), operands.begin(), operands.end());
}

class Module {
public:
    explicit Module(const Code& code) : code_(code) {}

    Words write() {
        declareConstants();
        declareTextures();
        const Id none = type(Op::TypeVoid);
        put(body_, Op::Function, {none, main_, 0, type(Op::TypeFunction, {none})});
        put(body_, Op::Label, {nextId_++});
        for (std::uint32_t index = 0; index < code_.inputCount; ++index)
            inputs_.push_back(compute(Op::Load, vector_, {interfaceVariable(Input, Location, index)}));
        for (const Instruction& instruction : code_.instructions) results_.push_back(translate(instruction));
        storeOutputs();
        put(body_, Op::Return);
        put(body_, Op::FunctionEnd);
        return preamble() + decorations_ + globals_ + body_;
    }

private:
    bool isVertexStage() const { return code_.stage == StageKind::Vertex; }

    Words preamble() const {
        Words words{kMagicNumber, kVersion, 0, nextId_, 0};
        put(words, Op::Capability, {kShaderCapability});
        put(words, Op::ExtInstImport, Words{extendedSet_} + wordsOf("GLSL.std.450"));
        put(words, Op::MemoryModel, {kLogicalAddressing, kGlslMemoryModel});
        put(words, Op::EntryPoint,
            Words{isVertexStage() ? kVertexModel : kFragmentModel, main_} + wordsOf("main") + interface_);
        if (!isVertexStage()) put(words, Op::ExecutionMode, {main_, kOriginUpperLeft});
        return words;
    }

    // A type or a constant, which may be declared only once. Its id comes between `before` and `after`.
    Id unique(Op op, const Words& before, const Words& after) {
        const auto [known, isNew] =
            declared_.try_emplace(Words{static_cast<std::uint32_t>(op)} + before + after, nextId_);
        if (isNew) put(globals_, op, before + Words{nextId_++} + after);
        return known->second;
    }
    Id type(Op op, const Words& operands = {}) { return unique(op, {}, operands); }
    Id integer(std::uint32_t value) { return unique(Op::Constant, {type(Op::TypeInt, {kWordBits, 0})}, {value}); }
    Id real(float value) { return unique(Op::Constant, {float_}, {std::bit_cast<std::uint32_t>(value)}); }

    Id variable(Storage storage, Id pointee) {
        const Id pointer = type(Op::TypePointer, {storage, pointee});
        put(globals_, Op::Variable, {pointer, nextId_, storage});
        return nextId_++;
    }
    Id interfaceVariable(Storage storage, Decoration decoration, std::uint32_t value) {
        interface_.push_back(variable(storage, vector_));
        put(decorations_, Op::Decorate, {interface_.back(), decoration, value});
        return interface_.back();
    }
    Id boundVariable(Storage storage, Id pointee, std::uint32_t set, std::uint32_t binding) {
        const Id id = variable(storage, pointee);
        put(decorations_, Op::Decorate, {id, DescriptorSet, set});
        put(decorations_, Op::Decorate, {id, Binding, binding});
        return id;
    }

    void declareConstants() {
        const Id array = type(Op::TypeArray, {vector_, integer(kConstantVectors)});
        const Id block = type(Op::TypeStruct, {array});
        put(decorations_, Op::Decorate, {array, ArrayStride, sizeof(glm::vec4)});
        put(decorations_, Op::Decorate, {block, Block});
        put(decorations_, Op::MemberDecorate, {block, 0, Offset, 0});
        constants_ = boundVariable(Uniform, block, 0, static_cast<std::uint32_t>(code_.stage));
    }

    Id textureType(TextureKind kind) {
        // Not for depth, not an array, one sample, used with a sampler, of any format.
        const Id image =
            type(Op::TypeImage, {float_, kind == TextureKind::Cube ? kCubeDimension : kFlatDimension, 0, 0, 0, 1, 0});
        return type(Op::TypeSampledImage, {image});
    }
    void declareTextures() {
        for (std::uint32_t slot = 0; slot < code_.textures.size(); ++slot)
            textures_.push_back(boundVariable(UniformConstant, textureType(code_.textures[slot]), 1, slot));
    }

    void storeOutputs() {
        for (std::uint32_t index = 0; index < code_.outputs.size(); ++index) {
            const bool position = isVertexStage() && index == 0;
            const Id target = position ? interfaceVariable(Output, BuiltIn, kPositionBuiltIn)
                                       : interfaceVariable(Output, Location, isVertexStage() ? index - 1 : index);
            if (position) put(decorations_, Op::Decorate, {target, Invariant});
            put(body_, Op::Store, {target, valueOf(code_.outputs[index])});
        }
    }

    Id compute(Op op, Id resultType, const Words& operands) {
        put(body_, op, Words{resultType, nextId_} + operands);
        return nextId_++;
    }
    Id call(Extended function, const Words& arguments) {
        return compute(Op::ExtInst, vector_, Words{extendedSet_, function} + arguments);
    }

    Id valueOf(const Operand& operand) {
        Id value = 0;
        switch (operand.kind) {
            case Operand::Kind::Literal:
                return unique(Op::ConstantComposite, {vector_}, Words(4, real(operand.literal)));
            case Operand::Kind::Input: value = inputs_[operand.index]; break;
            case Operand::Kind::Result: value = results_[operand.index]; break;
            case Operand::Kind::Constant: {
                const Words path{constants_, integer(0), integer(operand.index)};
                value = compute(Op::Load, vector_,
                                {compute(Op::AccessChain, type(Op::TypePointer, {Uniform, vector_}), path)});
            }
        }
        const Swizzle& order = operand.swizzle;
        return order == kNoSwizzle
                   ? value
                   : compute(Op::VectorShuffle, vector_, {value, value, order[0], order[1], order[2], order[3]});
    }

    void discardIfZero(Id value) {
        const Id first = compute(Op::CompositeExtract, float_, {value, 0});
        const Id isZero = compute(Op::FOrdEqual, type(Op::TypeBool), {first, real(0)});
        const Id discarded = nextId_++;
        const Id kept = nextId_++;
        put(body_, Op::SelectionMerge, {kept, 0});
        put(body_, Op::BranchConditional, {isZero, discarded, kept});
        put(body_, Op::Label, {discarded});
        put(body_, Op::Kill);
        put(body_, Op::Label, {kept});
    }

    Id translate(const Instruction& instruction) {
        const Id a = valueOf(instruction.first);
        const Id b = valueOf(instruction.second);
        const std::uint32_t detail = instruction.detail;
        const auto pick = [&](std::uint32_t component) { return component + 4 * ((detail >> component) & 1U); };
        switch (instruction.operation) {
            case Operation::Add: return compute(Op::FAdd, vector_, {a, b});
            case Operation::Multiply: return compute(Op::FMul, vector_, {a, b});
            case Operation::Minimum: return call(FMin, {a, b});
            case Operation::Maximum: return call(FMax, {a, b});
            case Operation::Dot:
                return compute(Op::CompositeConstruct, vector_, Words(4, compute(Op::Dot, float_, {a, b})));
            case Operation::AtLeast: return call(Step, {b, a});
            case Operation::Floor: return call(Floor, {a});
            case Operation::PowerOfTwo: return call(Exp2, {a});
            case Operation::Logarithm: return call(Log2, {a});
            case Operation::SlopeAcross: return compute(Op::DPdx, vector_, {a});
            case Operation::SlopeDown: return compute(Op::DPdy, vector_, {a});
            case Operation::Merge:
                return compute(Op::VectorShuffle, vector_, {a, b, pick(0), pick(1), pick(2), pick(3)});
            case Operation::Sample:
                return compute(Op::ImageSampleImplicitLod, vector_,
                               {compute(Op::Load, textureType(code_.textures[detail]), {textures_[detail]}), a});
            default: discardIfZero(a); return 0;
        }
    }

    const Code& code_;
    Words decorations_;
    Words globals_;
    Words body_;
    Words interface_;
    std::map<Words, Id> declared_;
    Id nextId_ = 1;
    Id extendedSet_ = nextId_++;
    Id main_ = nextId_++;
    Id float_ = type(Op::TypeFloat, {kWordBits});
    Id vector_ = type(Op::TypeVector, {float_, 4});
    Id constants_ = 0;
    Words textures_;
    Words inputs_;
    Words results_;
};

}  // namespace
}  // namespace spirv

std::vector<std::uint32_t> toSpirv(const Code& code) { return spirv::Module(code).write(); }

}  // namespace ogrecook::runtime::shader
