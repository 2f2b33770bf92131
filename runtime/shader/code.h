#pragma once

// A shader stage as straight-line arithmetic on vectors of four floats: little enough that each API's form of it can be
// written directly, in microseconds and with no compiler.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace ogrecook::runtime::shader {

using Swizzle = std::array<std::uint8_t, 4>;
inline constexpr Swizzle kNoSwizzle{0, 1, 2, 3};

struct Operand {
    enum class Kind { Literal, Input, Constant, Result };

    Kind kind = Kind::Literal;
    std::uint32_t index = 0;  // of the input, the vector in the stage's constants or the instruction
    Swizzle swizzle = kNoSwizzle;
    float literal = 0;  // in all four components
};

enum class Operation {
    Add,
    Multiply,
    Minimum,
    Maximum,
    Dot,           // in all four components
    AtLeast,       // 1 where first >= second, else 0
    Floor,         // of first
    PowerOfTwo,    // of first
    Logarithm,     // of first, to base 2
    SlopeAcross,   // the change of first to the next pixel in its row
    SlopeDown,     // and in its column
    Merge,         // second's components where their bit is set in detail, else first's
    Sample,        // the texture in slot detail, at first
    DiscardIfZero  // the pixel, by first.x; has no result
};

struct Instruction {
    Operation operation = Operation::Add;
    Operand first;
    Operand second;
    std::uint32_t detail = 0;
};

enum class TextureKind { Flat, Cube };

enum class StageKind { Vertex, Pixel };

// A vertex stage takes the attributes, and gives the clip position and then the pixel stage's inputs. A pixel stage
// gives the colour.
struct Code {
    StageKind stage = StageKind::Vertex;
    std::uint32_t inputCount = 0;
    std::vector<TextureKind> textures;  // by slot
    std::vector<Instruction> instructions;
    std::vector<Operand> outputs;
};

// An operand that adds to its code whatever is computed from it.
class Vector {
public:
    Vector(float literal) : operand_{.literal = literal} {}
    Vector(Code& code, Operand::Kind kind, std::uint32_t index) : code_(&code), operand_{kind, index} {}

    [[nodiscard]] const Operand& operand() const { return operand_; }

    // One component, "x" to "w", in all four.
    [[nodiscard]] Vector operator[](char component) const {
        Vector spread = *this;
        spread.operand_.swizzle.fill(operand_.swizzle[std::string_view("xyzw").find(component)]);
        return spread;
    }

    // One of the operands must not be a literal.
    static Vector apply(Operation operation, const Vector& first, const Vector& second = 0.0F,
                        std::uint32_t detail = 0) {
        Code& code = first.code_ != nullptr ? *first.code_ : *second.code_;
        code.instructions.push_back({operation, first.operand_, second.operand_, detail});
        return {code, Operand::Kind::Result, static_cast<std::uint32_t>(code.instructions.size() - 1)};
    }

private:
    Code* code_ = nullptr;
    Operand operand_;
};

}  // namespace ogrecook::runtime::shader
