#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/script.h"

namespace ogrecook::script {
namespace {

// A value may use other variables, and so itself.
constexpr size_t kMaxSubstitutions = 1000;

class Expander {
public:
    Expander(const Object& top, const Variables& globals, Arena& arena, size_t& expandedWords, Findings& findings)
        : top_(top), scopes_{&globals}, arena_(arena), expandedWords_(expandedWords), findings_(findings) {}

    void expand(Object& object, bool excused) {
        excused |= object.isAbstract || object.incomplete;
        scopes_.push_back(&object.variables);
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
    const std::string_view* lookUp(std::string_view name) const {
        for (size_t depth = scopes_.size(); depth > 0; --depth) {
            const Variables& scope = *scopes_[depth - 1];
            if (const auto found = scope.find(name); found != scope.end()) return &found->second;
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
            const std::string_view* value = lookUp(word.text);
            if (!value || ++substitutions > kMaxSubstitutions) {
                if (!excused) report(word, origin, value != nullptr);
                return false;
            }
            const size_t first = toDo.size();
            appendWords(*value, toDo);
            std::reverse(toDo.begin() + first, toDo.end());
            expandedWords_ += toDo.size() - first;
            if (expandedWords_ > kMaxExpandedWords) {
                fail("syntax/too-large", origin.start().place(),
                     fmt::format("variables stand for more than {} words in all", kMaxExpandedWords));
            }
        }
        values = arena_.keep(Words(done));
        return true;
    }

    void report(const Word& word, const Statement& origin, bool endless) {
        std::vector<std::string_view> names;
        for (const Variables* scope : scopes_) {
            for (const auto& [name, value] : *scope) names.push_back(name);
        }
        Finding finding{Severity::Error, "script/undefined-variable", origin.spanOf(word)};
        finding.message = endless
                              ? fmt::format("the value of '{}' leads back to itself, or through more than {} variables",
                                            word.text, kMaxSubstitutions)
                              : fmt::format("the variable '{}' is not set", word.text);
        if (!endless) finding.hint = didYouMean(word.text, names);
        noteHeir(finding, top_);
        findings_.push_back(std::move(finding));
    }

    const Object& top_;
    std::vector<const Variables*> scopes_;
    Arena& arena_;
    size_t& expandedWords_;
    Findings& findings_;
};

}  // namespace

void expandVariables(Object& object, const Variables& globals, Arena& arena, size_t& expandedWords,
                     Findings& findings) {
    Expander(object, globals, arena, expandedWords, findings).expand(object, false);
}

}  // namespace ogrecook::script
