#include "formats/quake3/directive.h"

namespace ogrecook::quake3 {

bool Directive::hasMore() const {
    const std::optional<Token>& next = tokens_.peek();
    return next && !next->startsLine && !next->isBrace();
}

std::string_view Directive::word(std::string_view what) {
    if (const std::optional<Token> token = tokens_.takeArgument()) {
        last_ = *token;
        return last_.text;
    }
    complete_ = false;
    warn("shader/arguments", fmt::format("'{}' lacks its {}", keyword_.text, what));
    return {};
}

ImageName Directive::imageName() {
    const std::string_view name = word("image");
    return {std::string(name), last_.line, last_.column};
}

float Directive::toNumber(std::string_view text) {
    const std::optional<float> value = leadingNumber(text);
    if (!value) warn("shader/value", fmt::format("'{}' is not a number, and counts as 0", text));
    return value.value_or(0);
}

float Directive::number() { return toNumber(word("next number")); }

Vec3 Directive::vector() {
    constexpr std::string_view kForm = "numbers, written as ( 1 1 1 )";
    std::string_view first = word(kForm);
    const bool opens = first == "(";
    if (opens) first = word(kForm);
    if (first.starts_with('(')) first.remove_prefix(1);

    const float x = toNumber(first);
    const float y = number();
    const float z = number();
    const bool closes = hasMore() && tokens_.peek()->text == ")";
    if (closes) word(kForm);
    if (!opens || !closes) warn("shader/arguments", fmt::format("the game needs the {}, with the spaces", kForm));
    return {x, y, z};
}

Wave Directive::wave() {
    const auto shape = choose<WaveShape>("wave shape", {{"sin", WaveShape::Sine},
                                                        {"triangle", WaveShape::Triangle},
                                                        {"square", WaveShape::Square},
                                                        {"sawtooth", WaveShape::Sawtooth},
                                                        {"inverseSawtooth", WaveShape::InverseSawtooth},
                                                        {"noise", WaveShape::Noise}});
    Wave result = waveNumbers();
    result.shape = shape.value_or(WaveShape::Sine);
    return result;
}

Wave Directive::waveNumbers() { return {WaveShape::Sine, number(), number(), number(), number()}; }

void Directive::warn(std::string_view code, std::string_view message, std::string hint) {
    if (std::exchange(warned_, true)) return;
    shader_.findings.push_back({.severity = Severity::Warning,
                                .code = std::string(code),
                                .place = {shader_.place.file, last_.line, last_.column, {}},
                                .message = fmt::format("{}, in shader '{}'", message, shader_.name),
                                .hint = std::move(hint),
                                .width = static_cast<uint32_t>(last_.text.size())});
}

}  // namespace ogrecook::quake3
