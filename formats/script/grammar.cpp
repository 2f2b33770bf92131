#include "formats/script/grammar.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook {
std::string_view ogreGrammarText();
}

namespace ogrecook::script {
namespace {

constexpr std::string_view kGrammarFormat = "1";

[[noreturn]] void refuseGrammar(const Statement& statement, const Word& word, std::string problem) {
    fail("grammar/invalid", statement.spanOf(word).place(), std::move(problem));
}

// The words after a declaration's fixed ones: flags, and settings that take one value. Each is asked for once;
// finish() refuses what nobody asked for.
class Attributes {
public:
    Attributes(const Statement& statement, size_t fixedWords) : statement_(statement) {
        if (statement.words.size() < fixedWords) {
            fail("grammar/invalid", statement.start().place(), "this declaration is incomplete");
        }
        for (const Word& word : statement.words.subspan(fixedWords)) left_.push_back(&word);
    }

    void flag(std::string_view name, bool& target) {
        const auto found = find(name);
        target |= found != left_.end();
        if (found != left_.end()) left_.erase(found);
    }

    const Word* setting(std::string_view name) {
        const auto found = find(name);
        if (found == left_.end()) return nullptr;
        if (found + 1 == left_.end()) refuseGrammar(statement_, **found, fmt::format("'{}' needs a value", name));
        const Word* value = found[1];
        left_.erase(found, found + 2);
        return value;
    }

    void text(std::string_view name, std::string_view& target) {
        if (const Word* value = setting(name)) target = value->text;
    }

    Lifetime lifetime() {
        Lifetime lifetime;
        version("since", lifetime.sinceText, lifetime.since);
        version("deprecated", lifetime.deprecatedText, lifetime.deprecated);
        version("removed", lifetime.removedText, lifetime.removed);
        if (const Word* successor = setting("becomes")) lifetime.becomes = successor->text;
        text("advice", lifetime.advice);
        return lifetime;
    }

    void finish() const {
        if (left_.empty()) return;
        refuseGrammar(statement_, *left_[0], fmt::format("'{}' means nothing here", left_[0]->text));
    }

private:
    std::vector<const Word*>::iterator find(std::string_view name) {
        return std::ranges::find_if(left_, [&](const Word* word) { return !word->quoted && word->text == name; });
    }

    // A threshold is the first release of its series.
    void version(std::string_view name, std::string_view& text, EngineVersion& target) {
        const Word* value = setting(name);
        if (!value) return;
        const auto parsed = parseEngineVersion(value->text);
        if (!parsed) refuseGrammar(statement_, *value, fmt::format("'{}' is no version of OGRE", value->text));
        const auto first = [](int part) { return part == EngineVersion::kLast ? 0 : part; };
        text = value->text;
        target = {parsed->major, first(parsed->minor), first(parsed->patch)};
    }

    const Statement& statement_;
    std::vector<const Word*> left_;
};

void collectKeywords(const BlockRule& rule, BlockRule& target) {
    for (const auto& [keyword, keywordRule] : rule.own) target.reachable.emplace(keyword, &keywordRule);
    for (const BlockRule* used : rule.uses) collectKeywords(*used, target);
}

}  // namespace

class GrammarReader {
public:
    explicit GrammarReader(Grammar& grammar) : grammar_(grammar) {}

    void read(const Source& source) {
        Arena arena;
        Findings findings;
        const auto statements = parse(source, grammar_, {}, arena, findings);
        for (const Finding& finding : findings) {
            if (finding.code != "syntax/byte-order-mark") fail("grammar/invalid", finding.at.place(), finding.message);
        }
        const Words first = statements.empty() ? Words() : statements.front().words;
        if (first.size() != 2 || first[0].text != "grammar" || first[1].text != kGrammarFormat) {
            fail("grammar/invalid", {source.name(), 1, 1},
                 fmt::format("a grammar file starts with the line 'grammar {}'", kGrammarFormat));
        }
        for (const Statement& statement : statements.subspan(1)) declare(statement);
    }

private:
    void declare(const Statement& statement) {
        const std::string_view kind = statement.keyword();
        if (kind == "type") {
            declareType(statement);
        } else if (kind == "block") {
            declareBlock(statement);
        } else if (kind == "variant") {
            declareVariants(statement);
        } else if (kind == "group") {
            Attributes(statement, 2).finish();
            BlockRule*& group = grammar_.groups_[statement.words[1].text];
            if (!group) group = &addRule(statement.words[1].text);
            declareProperties(statement, *group);
        } else if (kind == "provides" && statement.words.size() > 2) {
            for (const Word& name : statement.words.subspan(2)) {
                grammar_.provided_.emplace_back(statement.words[1].text, name.text);
            }
        } else if (kind == "foreign") {
            for (const Word& word : statement.words.subspan(1)) grammar_.foreign_.insert(word.text);
        } else {
            fail("grammar/invalid", statement.start().place(),
                 "expected 'type', 'group', 'block', 'variant' or 'provides KIND NAME'");
        }
    }

    void declareType(const Statement& statement) {
        Attributes attributes(statement, 3);
        TypeForm& form = grammar_.typeForms_.emplace_back();
        form.pattern = statement.words[2].text;
        form.lifetime = attributes.lifetime();
        attributes.flag("any_case", form.anyCase);
        attributes.finish();
        grammar_.types_[statement.words[1].text].push_back(&form);
    }

    void declareBlock(const Statement& statement) {
        Attributes attributes(statement, 2);
        const std::string_view id = statement.words[1].text;
        BlockRule* rule = blockNamed(id);
        if (!rule) rule = grammar_.blocks_.emplace_back(&addRule(id));

        std::string_view keywords = id;
        attributes.text("keywords", keywords);
        const Word* inside = attributes.setting("inside");
        const Lifetime lifetime = attributes.lifetime();
        describe(statement, attributes, *rule);
        if (!inside || rule->implied) return;
        for (const std::string_view parentId : split(inside->text, '|')) {
            BlockRule& parent = requireBlock(statement, *inside, parentId);
            for (const std::string_view keyword : split(keywords, '|')) {
                parent.openings.push_back({keyword, rule, lifetime});
                grammar_.blockKeywords_.insert(keyword);
            }
        }
    }

    void declareVariants(const Statement& statement) {
        const Attributes all(statement, 3);
        BlockRule& base = requireBlock(statement, statement.words[1], statement.words[1].text);
        for (const std::string_view type : split(statement.words[2].text, '|')) {
            Attributes attributes = all;
            BlockRule& variant = addRule(type);
            variant.uses = {&base};
            variant.lenient = base.lenient;
            variant.lifetime = attributes.lifetime();
            describe(statement, attributes, variant);
            // A project's own variant replaces a stock one of the same name.
            std::erase(base.variants, base.findVariant(type));
            base.variants.push_back(&variant);
        }
    }

    // What blocks and variants have in common.
    void describe(const Statement& statement, Attributes& attributes, BlockRule& rule) {
        if (const Word* naming = attributes.setting("name")) {
            if (naming->text != "required" && naming->text != "none") {
                refuseGrammar(statement, *naming, "a name is 'required' or 'none'");
            }
            rule.naming = naming->text == "none" ? Naming::None : Naming::Required;
        }
        attributes.text("defines", rule.defines);
        attributes.text("refers", rule.refers);
        if (const Word* header = attributes.setting("header")) rule.header = &addForm(statement, *header, false);
        if (const Word* uses = attributes.setting("uses")) {
            for (const std::string_view id : split(uses->text, '|')) {
                const auto group = grammar_.groups_.find(id);
                if (group == grammar_.groups_.end()) {
                    refuseGrammar(statement, *uses, fmt::format("there is no group '{}'", id));
                }
                rule.uses.push_back(group->second);
            }
        }
        attributes.flag("typed", rule.typed);
        attributes.flag("lenient", rule.lenient);
        attributes.flag("open", rule.open);
        attributes.flag("implied", rule.implied);
        attributes.flag("container", rule.container);
        attributes.flag("extension", rule.extension);
        attributes.finish();
        declareProperties(statement, rule);
    }

    void declareProperties(const Statement& block, BlockRule& rule) {
        for (const Statement& line : block.children) {
            Attributes attributes(line, 2);
            bool anyCase = false;
            attributes.flag("any_case", anyCase);
            Form& form = addForm(line, line.words[1], anyCase);
            form.lifetime = attributes.lifetime();
            attributes.flag("surplus_ignored", form.surplusIgnored);
            attributes.flag("forgiving", form.forgiving);
            attributes.flag("repeats", form.repeats);
            attributes.flag("keyed", form.keyed);
            attributes.flag("strict", form.strict);
            attributes.flag("late", form.late);
            attributes.flag("optional", form.optional);
            attributes.flag("moves", form.moves);
            attributes.finish();
            for (const std::string_view keyword : split(line.keyword(), '|')) {
                rule.own.try_emplace(keyword, KeywordRule{keyword}).first->second.forms.push_back(&form);
            }
        }
    }

    Form& addForm(const Statement& statement, const Word& pattern, bool anyCase) {
        const auto findType = [this](std::string_view name) {
            const auto found = grammar_.types_.find(name);
            return found == grammar_.types_.end() ? std::vector<const TypeForm*>() : found->second;
        };
        return grammar_.forms_.emplace_back(Form{compilePattern({statement.source, pattern.text}, anyCase, findType)});
    }

    BlockRule& addRule(std::string_view id) { return grammar_.rules_.emplace_back(BlockRule{id}); }

    BlockRule* blockNamed(std::string_view id) const {
        const auto found = std::ranges::find(grammar_.blocks_, id, &BlockRule::id);
        return found == grammar_.blocks_.end() ? nullptr : *found;
    }

    BlockRule& requireBlock(const Statement& statement, const Word& word, std::string_view id) const {
        BlockRule* rule = blockNamed(id);
        if (!rule) refuseGrammar(statement, word, fmt::format("there is no block '{}'", id));
        return *rule;
    }

    Grammar& grammar_;
};

const KeywordRule* BlockRule::findKeyword(std::string_view keyword) const {
    const auto found = reachable.find(keyword);
    return found == reachable.end() ? nullptr : found->second;
}

const Opening* BlockRule::findOpening(std::string_view keyword) const {
    const auto found = std::ranges::find(openings, keyword, &Opening::keyword);
    return found == openings.end() ? nullptr : &*found;
}

const BlockRule* BlockRule::findVariant(std::string_view type) const {
    const auto found = std::ranges::find(variants, type, &BlockRule::id);
    return found == variants.end() ? nullptr : *found;
}

std::vector<std::string_view> BlockRule::keywords() const {
    std::vector<std::string_view> all;
    all.reserve(reachable.size());
    for (const auto& entry : reachable) all.push_back(entry.first);
    std::ranges::sort(all);
    return all;
}

std::vector<std::string_view> BlockRule::blockKeywords() const {
    std::vector<std::string_view> all(openings.size());
    std::ranges::transform(openings, all.begin(), &Opening::keyword);
    return all;
}

Grammar::Grammar(std::vector<std::unique_ptr<Source>> pluginFiles) : sources_(std::move(pluginFiles)) {
    sources_.insert(sources_.begin(),
                    std::make_unique<Source>("ogre.grammar", Blob(nullptr, asBytes(ogreGrammarText()))));
    blocks_.push_back(&rules_.emplace_back(BlockRule{"script"}));
    GrammarReader reader(*this);
    for (const auto& source : sources_) reader.read(*source);
    for (BlockRule& rule : rules_) collectKeywords(rule, rule);
}

const Grammar& Grammar::builtIn() {
    static const Grammar grammar;
    return grammar;
}

const BlockRule* Grammar::findBlock(std::string_view id) const {
    const auto found = std::ranges::find(blocks_, id, &BlockRule::id);
    return found == blocks_.end() ? nullptr : *found;
}

bool Grammar::provides(std::string_view kind, std::string_view name) const {
    return std::ranges::any_of(
        provided_, [&](const auto& entry) { return entry.first == kind && matchesWildcards(entry.second, name); });
}

}  // namespace ogrecook::script
