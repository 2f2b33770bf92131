#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/script.h"

namespace ogrecook::script {
namespace {

// A value may use other variables, and so itself.
constexpr size_t kMaxSubstitutions = 1000;

class Expander {
public:
    Expander(const Object& top, std::span<const Variable> globals, Arena& arena, Findings& findings)
        : top_(top), scopes_{globals}, arena_(arena), findings_(findings) {}

    void expand(Object& object, bool excused) {
        excused |= object.isAbstract || object.incomplete;
        scopes_.emplace_back(object.variables);
        if (!substitute(object.values, *object.origin, excused)) object.incomplete = true;
        bool dropped = false;
        for (Property& property : object.properties) {
            if (substitute(property.values, *property.origin, excused)) continue;
            property.origin = nullptr;
            dropped = true;
        }
        if (dropped) std::erase_if(object.properties, [](const Property& property) { return !property.origin; });
        object.incomplete |= dropped;
        for (Object& child : object.children) expand(child, excused);
        scopes_.pop_back();
    }

private:
    const Variable* lookUp(std::string_view name) const {
        for (size_t depth = scopes_.size(); depth > 0; --depth) {
            const std::span<const Variable> scope = scopes_[depth - 1];
            const auto found = std::ranges::find(scope, name, &Variable::name);
            if (found != scope.end()) return &*found;
        }
        return nullptr;
    }

    bool substitute(Words& values, const Statement& origin, bool excused) {
        if (std::ranges::none_of(values, &Word::isVariable)) return true;
        std::vector<Word> done;
        std::vector<Word> toDo(values.rbegin(), values.rend());
        for (size_t substitutions = 0; !toDo.empty();) {
            const Word word = toDo.back();
            toDo.pop_back();
            if (!word.isVariable()) {
                done.push_back(word);
                continue;
            }
            const Variable* variable = lookUp(word.text);
            if (!variable || ++substitutions > kMaxSubstitutions) {
                if (!excused) report(word, origin, variable != nullptr);
                return false;
            }
            const size_t first = toDo.size();
            appendWords(variable->value, toDo);
            std::reverse(toDo.begin() + first, toDo.end());
        }
        values = arena_.keep(Words(done));
        return true;
    }

    void report(const Word& word, const Statement& origin, bool endless) {
        std::vector<std::string_view> names;
        for (const auto& scope : scopes_) {
            for (const Variable& variable : scope) names.push_back(variable.name);
        }
        Finding finding{Severity::Error, "script/undefined-variable", origin.spanOf(word)};
        finding.message = endless ? fmt::format("the value of '{}' leads back to itself", word.text)
                                  : fmt::format("the variable '{}' is not set", word.text);
        if (!endless) finding.hint = didYouMean(word.text, names);
        noteHeir(finding, top_);
        findings_.push_back(std::move(finding));
    }

    const Object& top_;
    std::vector<std::span<const Variable>> scopes_;
    Arena& arena_;
    Findings& findings_;
};

}  // namespace

void expandVariables(Object& object, std::span<const Variable> globals, Arena& arena, Findings& findings) {
    Expander(object, globals, arena, findings).expand(object, false);
}

}  // namespace ogrecook::script
