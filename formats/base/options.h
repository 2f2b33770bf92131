#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/diagnostic.h"
#include "formats/base/engine_version.h"

namespace ogrecook {

// One setting of a job, described once for the command line, the project file, the manual and the completions.
struct Option {
    enum class Arity { Flag, Single, Repeated };

    std::string name;  // "edge-lists"
    char letter = 0;   // 'o' for -o
    Arity arity = Arity::Single;
    std::string valueName;  // "FILE"
    std::string help;
    std::vector<std::string> choices;
    bool isPath = false;  // a project file gives it relative to itself
    // Takes the value as text; a flag gets "true" or "false". Throws a usage error that need not name the option.
    std::function<void(std::string_view)> set;

    Option& repeated();
    Option& path();
};

// Throw a usage error where the text is not of the type.
void parseOptionValue(std::string_view text, bool& target);
void parseOptionValue(std::string_view text, int& target);
void parseOptionValue(std::string_view text, uint32_t& target);
void parseOptionValue(std::string_view text, float& target);
void parseOptionValue(std::string_view text, double& target);
void parseOptionValue(std::string_view text, std::string& target);
void parseOptionValue(std::string_view text, EngineVersion& target);
// Finite numbers between commas: "1,0.5,0".
std::vector<float> parseNumberList(std::string_view text);
std::array<float, 3> parseTriple(std::string_view text);

template <class T>
void parseOptionValue(std::string_view text, std::optional<T>& target) {
    parseOptionValue(text, target.emplace());
}

// Options bound to variables, which must outlive the list. `names` is "--output", "-o,--output" or "-I,--include".
class OptionList {
public:
    Option& flag(std::string_view names, bool& target, std::string_view help);
    Option& list(std::string_view names, std::string_view valueName, std::vector<std::string>& target,
                 std::string_view help);
    Option& custom(std::string_view names, std::string_view valueName, std::function<void(std::string_view)> set,
                   std::string_view help);

    template <class T>
    Option& value(std::string_view names, std::string_view valueName, T& target, std::string_view help) {
        return custom(
            names, valueName, [&target](std::string_view text) { parseOptionValue(text, target); }, help);
    }

    // A value of type T that must pass a test; `expected` completes "'7' is not ...". The target may be an optional.
    template <class T, class Target, class Test>
    Option& checked(std::string_view names, std::string_view valueName, Target& target, Test isAllowed,
                    std::string expected, std::string_view help) {
        const auto set = [&target, isAllowed, expected = std::move(expected)](std::string_view text) {
            T value{};
            parseOptionValue(text, value);
            if (!isAllowed(value)) failUsage("'" + std::string(text) + "' is not " + expected);
            target = value;
        };
        return custom(names, valueName, set, help);
    }

    template <class T, class Target>
    Option& between(std::string_view names, std::string_view valueName, Target& target, T least, T most,
                    std::string_view help) {
        const auto isAllowed = [=](T value) { return value >= least && value <= most; };
        return checked<T>(names, valueName, target, isAllowed, rangeText(least, most), help);
    }

    template <class T, class Target>
    Option& positive(std::string_view names, std::string_view valueName, Target& target, std::string_view help) {
        return checked<T>(
            names, valueName, target, [](T value) { return value > 0; }, "above 0", help);
    }

    template <class Target>
    Option& notNegative(std::string_view names, std::string_view valueName, Target& target, std::string_view help) {
        return checked<float>(
            names, valueName, target, [](float value) { return value >= 0; }, "0 or more", help);
    }

    // choice<Axis>("--up", up, {{"y", Axis::Y}, {"z", Axis::Z}}, "..."). The target may be an optional.
    template <class T, class Target>
    Option& choice(std::string_view names, Target& target, std::vector<std::pair<std::string, T>> choices,
                   std::string_view help) {
        std::vector<std::string> words;
        words.reserve(choices.size());
        for (const auto& each : choices) words.push_back(each.first);
        return oneOf(
            names, words, [&target, choices](size_t index) { target = choices[index].second; }, help);
    }

    const std::vector<Option>& all() const { return options_; }
    const Option* find(std::string_view name) const;

private:
    static std::string rangeText(double least, double most);
    Option& oneOf(std::string_view names, const std::vector<std::string>& words,
                  const std::function<void(size_t)>& pick, std::string_view help);

    std::vector<Option> options_;
};

}  // namespace ogrecook
