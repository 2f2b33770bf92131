#include "converters/check/block_rules.h"

#include <algorithm>

#include "converters/check/line_rules.h"
#include "converters/check/meaning_rules.h"
#include "converters/check/migrations.h"
#include "converters/check/texture_rules.h"
#include "converters/check/unknown_words.h"
#include "converters/check/wording.h"
#include "formats/base/text.h"
#include "formats/script/writing.h"

namespace ogrecook::check {
namespace {

using script::BlockRule;
using script::HeaderStyle;
using script::Object;
using script::Statement;

constexpr EngineVersion kFirstRelease{0, 9, 0};
constexpr EngineVersion kTechniquesArrive{0, 13, 0};
constexpr EngineVersion kCompilerArrives{1, 6, 0};
constexpr EngineVersion kElementHeadersDeprecated{1, 12, 0};

const Statement* findForeignWord(std::span<const Statement> statements, const script::Grammar& grammar) {
    for (const Statement& statement : statements) {
        // Any word but a name can give it away.
        const std::string_view first = statement.keyword();
        const size_t telling = first == "abstract" ? 1 : first == "param_named_auto" ? 2 : 0;
        if (statement.words.size() > std::max<size_t>(telling, 1) && grammar.isForeign(statement.words[telling].text)) {
            return &statement;
        }
        if (const Statement* inner = findForeignWord(statement.children, grammar)) return inner;
    }
    return nullptr;
}

class BlockChecker {
public:
    void check(const Object& block, const Object* parent, Context context) {
        if (!block.isKnown()) {
            explainUnknownBlock(context.madeConcrete(), block, parent ? *parent->rule : context.grammar.root());
        }
        if (!block.rule) return;
        context.abstract |= block.isAbstract;
        checkStyle(block, context);
        checkName(block, context);
        checkType(block, parent, context);
        lines_.checkLines(block, context);
        checkMeaning(block, context);
        for (const Object& child : block.children) {
            // A template's children were checked, and named, where they are written.
            if (!child.inherited || child.keyword != "overlay_element") check(child, &block, context);
        }
    }

private:
    // Inside a block that the target lacks, lines are judged as a version that has it would.
    static Finding* enter(const script::Lifetime& lifetime, Span at, std::string_view what, Context& context) {
        if (lifetime.standingIn(context.version) == script::Standing::Current) return nullptr;
        Finding* finding = context.judgeLifetime(lifetime, at, fmt::format("'{}'", what));
        if (context.version < lifetime.since) context.version = {};
        if (context.version >= lifetime.removed && !lifetime.becomes) {
            context.version = std::max(lifetime.since, kFirstRelease);
        }
        return finding;
    }

    static void checkStyle(const Object& block, Context& context) {
        const Statement& header = *block.origin;
        if (header.keyword() == "abstract" && context.version < kCompilerArrives) {
            context.judgeLifetime({.sinceText = "1.6", .since = kCompilerArrives}, header.start(), "'abstract'");
        }
        if (block.style == HeaderStyle::Early) return checkEarlyStyle(block, context);
        if (block.style == HeaderStyle::Keywordless) return checkKeywordless(block, context);
        if (block.style == HeaderStyle::Parenthesised && block.keyword == "overlay_element") {
            return checkParenthesised(block, context);
        }
        if (!block.opening) return;
        const script::Word& keyword = block.writtenKeyword();
        if (!context.readByLine && keyword.text != block.keyword && equalsIgnoringCase(keyword.text, block.keyword)) {
            reportLetterCase(context, Severity::Error, header, keyword, block.keyword);
        }
        const script::Lifetime& lifetime = block.opening->lifetime;
        const bool outdated = context.version >= lifetime.since;
        Finding* finding = enter(lifetime, header.spanOf(keyword), block.keyword, context);
        if (finding && outdated && lifetime.becomes) {
            finding->hint = fmt::format("write '{}'", *lifetime.becomes);
            finding->fix = {{keyword.text, std::string(*lifetime.becomes)}};
        }
    }

    static void checkEarlyStyle(const Object& block, Context& context) {
        if (&block == &context.top && context.version >= kTechniquesArrive) {
            context
                .add(Severity::Error, "version/early-material", block.nameSpan(),
                     fmt::format("'{}' is a material in the syntax of OGRE 0.9", block.name),
                     "it needs the keyword 'material', a technique, a pass and texture units")
                .fix = migrateEarlyMaterial(block);
        }
        context.version = kFirstRelease;
        context.readByLine = true;
    }

    static void checkKeywordless(const Object& block, const Context& context) {
        if (context.readByLine && block.keyword != "material") return;
        const std::string header = fmt::format(
            "{} {}", block.keyword, context.readByLine ? std::string(block.name) : script::writeWord(block.name));
        context
            .add(Severity::Error, "version/missing-keyword", block.nameSpan(),
                 fmt::format("OGRE {} needs the keyword '{}' before this name", toString(context.version),
                             block.keyword),
                 fmt::format("write '{}'", header))
            .fix = {{writtenText(block.origin->words), header}};
    }

    static void checkParenthesised(const Object& block, const Context& context) {
        // The compiler takes "Panel(Name)" for the name, so it finds no parent that is written this way.
        const bool losesParent = !context.readByLine && !block.origin->parents.empty();
        const bool losesName = !context.readByLine && script::needsQuotes(block.name);
        if (!losesParent && !losesName && context.version < kElementHeadersDeprecated) return;
        const Fix fix = migrateElementHeader(block);
        const std::string hint = fmt::format("write '{}'", fix.front().text);
        const Span at{block.origin->source, fix.front().old};
        if (losesParent || losesName) {
            context
                .add(Severity::Error, "version/removed", at,
                     fmt::format("since OGRE 1.11, an element written as 'Type(Name)' cannot have {}",
                                 losesParent ? "a parent" : "spaces in its name"),
                     hint)
                .fix = fix;
        } else {
            context.add(Severity::Warning, "version/deprecated", at, "'Type(Name)' is deprecated since OGRE 1.12", hint)
                .fix = fix;
        }
    }

    static void checkName(const Object& block, const Context& context) {
        const BlockRule& rule = *block.rule;
        if (block.name.empty()) {
            if (rule.naming != script::Naming::Required) return;
            context.add(Severity::Error, "syntax/missing-name", block.origin->start(),
                        fmt::format("this {} has no name", block.keyword));
            return;
        }
        const std::string_view engineName = context.readByLine ? block.name : block.compiledName();
        if (engineName.size() < block.name.size()) {
            reportUnquotedName(
                context, block.nameSpan(),
                rule.refers.empty() ? context.report.unquotedDefinitions : context.report.unquotedReferences);
        }
        if (!rule.refers.empty()) {
            if (Reference* reference = context.refer(rule.refers, block.name, block.nameSpan())) {
                reference->keyword = block.keyword;
            }
        }
        if (!rule.defines.empty() && !context.abstract) {
            context.report.definitions.push_back(
                {rule.defines, block.keyword, block.name, engineName, block.nameSpan(), context.position});
            if (rule.defines == "material") noteCoordinates(block, context.report.definitions.back().coordinates);
        }
    }

    void checkType(const Object& block, const Object* parent, Context& context) {
        const BlockRule& rule = *block.typedRule();
        const bool hasVariant = &rule != block.rule;
        const bool mayLackHeader = context.abstract || block.incomplete;
        if (rule.header && !(mayLackHeader && block.values.empty()) &&
            !block.name.empty() != (block.rule->naming == script::Naming::None)) {
            lines_.checkHeader(block, *rule.header, block.values.subspan(hasVariant ? 1 : 0), context);
        }
        if (!block.rule->typed) return;
        if (!hasVariant) {
            const bool lacksName = block.name.empty() && rule.naming == script::Naming::Required;
            if (!(mayLackHeader && block.values.empty()) && !lacksName) explainUnknownType(context, block);
            return;
        }
        const Span type = block.origin->spanOf(block.values.front());
        enter(rule.lifetime, type, rule.id, context);
        if (rule.extension) {
            context.add(Severity::Error, "script/not-in-ogre", type,
                        fmt::format("'{}' is ogrecook's own {}, which OGRE does not have", rule.id, block.keyword),
                        "if only packs use it, pass --ignore script/not-in-ogre");
        }
        if (block.keyword == "overlay_element" && parent) checkNesting(block, *parent, context);
    }

    static void checkNesting(const Object& element, const Object& parent, const Context& context) {
        const BlockRule& outer = *parent.typedRule();
        if (parent.keyword == "overlay" && !element.typedRule()->container) {
            context.add(Severity::Error, "script/not-a-container", element.origin->start(),
                        fmt::format("{} cannot stand at the top of an overlay", withArticle(element.type())),
                        "put it inside a Panel");
        } else if (parent.keyword == "overlay_element" && !outer.typed && !outer.container) {
            context.add(Severity::Error, "script/not-a-container", element.origin->start(),
                        fmt::format("{} cannot hold other elements", withArticle(parent.type())));
        }
    }

    LineChecker lines_;
};

void checkImports(const script::Script& script, EngineVersion version, ScriptReport& report) {
    for (const script::Import& import : script.imports) {
        const Statement& line = *import.origin;
        report.references.push_back({"import", import.file.text, line.spanOf(import.file)});
        if (!import.isInclude() || script::isReadByLine(line.source->kind(), version)) continue;
        const std::string modern = fmt::format("import * from \"{}\"", import.file.text);
        report.findings.push_back({Severity::Error,
                                   "version/removed",
                                   line.start(),
                                   "'#include' was removed in OGRE 1.11",
                                   fmt::format("write '{}'", modern),
                                   {{writtenText(line.words), modern}}});
    }
}

void noteParents(const Object& block, ScriptReport& report) {
    for (const script::Word& parent : block.origin->parents) report.parents.push_back(parent.text);
    if (!block.name.empty()) report.topLevelNames.push_back({{}, block.name});
}

}  // namespace

ScriptReport checkScript(script::Script& script, const script::Grammar& grammar, EngineVersion version) {
    ScriptReport report{std::move(script.findings)};
    checkImports(script, version, report);
    for (const script::MissingParent& missing : script.missingParents) {
        if (script.lacksImport) break;
        report.missingParents.push_back({missing.keyword, missing.name, missing.child->spanOf({missing.name})});
    }
    BlockChecker checker;
    size_t expandedWords = 0;
    const bool readByLine = script::isReadByLine(script.source->kind(), version);
    for (uint32_t position = 0; Object & object : script.objects) {
        object.incomplete |= script.lacksImport && !object.origin->parents.empty();
        expandVariables(object, script.variables, script.arena, expandedWords, report.findings);
        noteParents(object, report);
        checker.check(object, nullptr, {grammar, object, position++, version, readByLine, false, report});
    }
    const auto isStrange = [](const Finding& finding) { return finding.code != "version/deprecated"; };
    const Statement* foreign =
        std::ranges::any_of(report.findings, isStrange) ? findForeignWord(script.statements, grammar) : nullptr;
    if (!foreign) return report;
    // Its names still count, so that files which use them are not blamed.
    return {.findings = {{Severity::Error, "version/ogre-next", foreign->start(),
                          "this script is for ogre-next, whose language OGRE does not read",
                          "the rest of the file is not checked"}},
            .definitions = std::move(report.definitions),
            .isForeign = true};
}

}  // namespace ogrecook::check
