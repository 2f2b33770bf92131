#include "converters/check/reference.h"

#include <map>

#include "converters/check/wording.h"
#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

using script::BlockRule;
using script::Lifetime;

std::string indented(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(trim(text), '\n')) lines += fmt::format("    {}\n", line);
    return lines;
}

// A bar would end the table's cell.
std::string codeCell(std::string_view text) { return fmt::format("`{}`", join(split(text, '|'), "\\|")); }

std::string versionsOf(const Lifetime& lifetime) {
    std::vector<std::string> parts;
    if (!lifetime.sinceText.empty()) parts.push_back(fmt::format("since {}", lifetime.sinceText));
    if (!lifetime.deprecatedText.empty()) parts.push_back(fmt::format("deprecated in {}", lifetime.deprecatedText));
    if (!lifetime.removedText.empty()) parts.push_back(fmt::format("removed in {}", lifetime.removedText));
    std::string text = join(parts, ", ");
    if (lifetime.becomes) {
        text += lifetime.becomes->empty() ? "; `--fix` deletes it" : "; becomes " + codeCell(*lifetime.becomes);
    }
    return lifetime.advice.empty() ? text : fmt::format("{}; {}", text, lifetime.advice);
}

std::string inBrackets(const Lifetime& lifetime) {
    return lifetime.isLimited() ? fmt::format(" ({})", versionsOf(lifetime)) : "";
}

// Leaves out what a variant has from its block.
std::string propertyTable(const BlockRule& rule, const BlockRule* base, const script::Grammar& grammar) {
    std::string rows;
    for (const std::string_view keyword : rule.keywords()) {
        if (base && base->findKeyword(keyword) == rule.findKeyword(keyword)) continue;
        for (const script::Form* form : rule.findKeyword(keyword)->forms) {
            rows += fmt::format("| `{}` | {} | {} |\n", keyword, codeCell(readablePattern(form->pattern.text, grammar)),
                                versionsOf(form->lifetime));
        }
    }
    return rows.empty() ? "" : "\n| Keyword | Values | Versions |\n|---|---|---|\n" + rows;
}

std::string blockSection(const BlockRule& rule, const script::Grammar& grammar) {
    std::string text = fmt::format("\n## {}\n", blockName(rule));
    std::map<std::string, std::vector<std::string>> placesOfHeader;
    for (const BlockRule* parent : grammar.blocks()) {
        for (const script::Opening& opening : parent->openings) {
            if (opening.block != &rule) continue;
            const std::string header =
                fmt::format("{}{}{}{}", opening.keyword,
                            rule.naming == script::Naming::None       ? ""
                            : rule.naming == script::Naming::Required ? " <name>"
                                                                      : " [<name>]",
                            rule.typed ? " <type>" : "",
                            rule.header ? " " + readablePattern(rule.header->pattern.text, grammar) : "");
            placesOfHeader[codeCell(header) + inBrackets(opening.lifetime)].push_back(withArticle(blockName(*parent)));
        }
    }
    if (!placesOfHeader.empty()) text += '\n';
    for (const auto& [header, places] : placesOfHeader) text += fmt::format("- {}, in {}\n", header, listOf(places));
    text += propertyTable(rule, nullptr, grammar);
    for (const BlockRule* variant : rule.variants) {
        text += fmt::format("\n### {}{}{}\n", blockName(*variant), inBrackets(variant->lifetime),
                            variant->extension ? " (ogrecook only)" : "");
        const std::string table = propertyTable(*variant, &rule, grammar);
        text += table.empty() ? "\nIt has no keywords of its own.\n" : table;
    }
    return text;
}

}  // namespace

std::string explanationOf(const CodeEntry& entry) {
    const std::string target = entry.engine.empty() ? "" : fmt::format(", for --ogre {}", entry.engine);
    return fmt::format("{} ({}{})\n\n{}\n\nExample{}:\n\n{}\nMend:\n\n{}", entry.code, entry.severity,
                       entry.fixable ? "; --fix can mend it" : "", entry.summary, target, indented(entry.example),
                       indented(entry.mend));
}

std::string findingsReference() {
    std::string text =
        "# Findings\n\nWhat [`ogrecook check`](check.md) reports. `ogrecook check --explain CODE` gives an example and "
        "its mend.\n"
        "What the engine rejects or cannot find is an error; what it loads but misreads is a warning. A file that\n"
        "cannot be read at all gets its reader's own code, as it would from `convert`.\n\n"
        "This page is the output of `ogrecook check --reference findings`.\n";
    std::string_view group;
    for (const CodeEntry* entry : catalogue()) {
        if (const std::string_view own = entry->code.substr(0, entry->code.find('/')); own != group) {
            group = own;
            text += fmt::format("\n## {}\n\n| Code | Severity | `--fix` | Meaning |\n|---|---|---|---|\n", group);
        }
        text += fmt::format("| `{}` | {} | {} | {} |\n", entry->code, entry->severity, entry->fixable ? "yes" : "",
                            entry->summary);
    }
    return text;
}

std::string keywordReference(const script::Grammar& grammar) {
    std::string text =
        "# Script keywords\n\nEvery block and keyword that [`ogrecook check`](check.md) knows. `a|b` is one of the "
        "words, `[x]` is optional,\n"
        "`x...` may repeat, and `<x 0..1>` is a value with its range. Named kinds of value are listed [at the "
        "end](#values).\n"
        "A successor's `$1` stands for the first old value, and `$*` for all.\n\n"
        "This page is the output of `ogrecook check --reference keywords`, which reads `schemas/ogre.grammar`.\n";
    for (const BlockRule* rule : grammar.blocks()) {
        if (rule != &grammar.root()) text += blockSection(*rule, grammar);
    }
    text += "\n## Values\n";
    for (const auto& [name, forms] : grammar.types()) {
        const std::string written = fmt::format("<{}>", name);
        if (readablePattern(written, grammar) != written) continue;  // it is spelt out where it is used
        text += fmt::format("\n### {}\n\n", name);
        for (const script::TypeForm* form : forms) {
            text += fmt::format("- `{}`{}\n", readablePattern(form->pattern, grammar), inBrackets(form->lifetime));
        }
    }
    return text;
}

}  // namespace ogrecook::check
