// Turns statements into objects, whichever era's syntax their headers are in.

#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/script.h"

namespace ogrecook::script {
namespace {

bool isElementWord(std::string_view word) { return word == "container" || word == "element"; }

bool hasLayers(const Statement& block) {
    return std::ranges::any_of(block.children, [](const Statement& child) { return child.words.empty(); });
}

bool hasChildBlock(const Statement& block, std::string_view keyword) {
    return std::ranges::any_of(block.children, [&](const Statement& child) {
        return child.isBlock && equalsIgnoringCase(child.keyword(), keyword);
    });
}

// What a block with only a name is, in a file of that kind.
std::string_view impliedKeyword(FileKind kind) {
    switch (kind) {
        case FileKind::Material: return "material";
        case FileKind::Particle: return "particle_system";
        case FileKind::Font: return "font";
        case FileKind::Overlay: return "overlay";
        default: return {};
    }
}

const Opening* openingInAnyCase(const BlockRule& parent, std::string_view keyword) {
    const Opening* exact = parent.findOpening(keyword);
    return exact ? exact : parent.findOpening(toLower(keyword));
}

std::string_view nameFrom(Words words) { return words.size() == 1 ? words[0].text : writtenText(words); }

class ObjectBuilder {
public:
    ObjectBuilder(Script& script, const Grammar& grammar, EngineVersion version)
        : script_(script), grammar_(grammar), version_(version), kind_(script.source->kind()) {}

    void run() {
        script_.objects.reserve(script_.statements.size());
        for (const Statement& statement : script_.statements) {
            if (statement.isBlock) {
                const Object& object = script_.objects.emplace_back(build(statement, &grammar_.root()));
                script_.lastNamed[object.name] = script_.objects.size() - 1;
                script_.lastNamed.try_emplace(object.compiledName(), script_.objects.size() - 1);
            } else if (statement.keyword() == "import") {
                readImport(statement);
            } else if (statement.keyword().starts_with("#include")) {
                readInclude(statement);
            } else if (statement.keyword() == "set") {
                readAssignment(statement, script_.variables, true);
            } else {
                script_.findings.push_back({Severity::Warning,
                                            "syntax/stray-text",
                                            {statement.source, writtenText(statement.words)},
                                            "this line is outside any block, and does nothing"});
            }
        }
    }

private:
    void readImport(const Statement& statement) {
        const Words words = statement.words;
        if (words.size() == 4) return script_.imports.push_back({&statement, words[3], words[1].text});
        script_.lacksImport = true;
        script_.findings.push_back({Severity::Error, "syntax/import", statement.start(), "this import is malformed",
                                    "write: import * from \"file\", or: import Name from \"file\""});
    }

    void readInclude(const Statement& statement) {
        std::string_view file = trim(writtenText(statement.words).substr(std::string_view("#include").size()));
        if (file.size() > 2 && file.find_first_of("<(\"") == 0) file = file.substr(1, file.size() - 2);
        script_.imports.push_back({&statement, {file}, "*"});
    }

    // Of two assignments in a block the last counts, but outside any block the first.
    void readAssignment(const Statement& statement, Variables& variables, bool global) {
        const Words words = statement.words;
        if (words.size() < 3 || !words[1].isVariable() || words[2].isVariable()) {
            script_.findings.push_back({Severity::Error, "syntax/assignment", statement.start(),
                                        "this assignment is malformed", "write: set $name \"value\""});
            return;
        }
        const std::string_view value = nameFrom(words.subspan(2));
        if (words.size() > 3) {
            script_.findings.push_back({Severity::Error,
                                        "syntax/assignment",
                                        {statement.source, value},
                                        "a value of several words needs quotes"});
            if (value.find('"') == std::string_view::npos) {
                script_.findings.back().fix = {{value, fmt::format("\"{}\"", value)}};
            }
        }
        if (!global || !variables.contains(words[1].text)) variables[words[1].text] = value;
    }

    Object build(const Statement& block, const BlockRule* parent) {
        Object object;
        object.origin = &block;
        readHeader(object, parent);
        const auto blocks = std::ranges::count_if(block.children, &Statement::isBlock);
        object.children.reserve(blocks);
        object.properties.reserve(block.children.size() - blocks);
        for (const Statement& line : block.children) {
            if (line.isBlock) {
                object.children.push_back(build(line, object.rule));
            } else if (line.keyword() == "set") {
                readAssignment(line, object.variables, false);
            } else {
                object.properties.push_back({line.keyword(), line.words.subspan(1), &line});
            }
        }
        return object;
    }

    void readHeader(Object& object, const BlockRule* parent) {
        Words words = object.origin->words;
        if (words.empty()) {
            if (parent && parent->implied) makeEarly(object, "texture_unit", "early_layer");
            return;
        }
        const bool topLevel = parent == &grammar_.root();
        object.isAbstract = words.size() > 1 && words[0].text == "abstract";
        const bool isTemplate = words.size() > 2 && words[0].text == "template" && isElementWord(words[1].text);
        if (object.isAbstract || isTemplate) words = words.subspan(1);
        if (topLevel && !object.isAbstract && !isTemplate && lacksKeyword(*object.origin)) {
            return readKeywordless(object);
        }

        object.keyword = isElementWord(words[0].text) ? "overlay_element" : words[0].text;
        if (parent) object.opening = openingInAnyCase(*parent, object.keyword);
        if (!object.opening && topLevel && words.size() > 1) {
            // The engine makes nothing of a pass or the like at the top, but others may inherit from it.
            const Opening* anywhere = openingAnywhere(object.keyword);
            if (anywhere && (object.isAbstract || !anywhere->block->typed)) object.opening = anywhere;
            object.isAbstract |= object.opening != nullptr;
        }
        if (const Opening* meant = object.opening ? object.opening : likelyOpening(parent, object.keyword)) {
            object.keyword = meant->keyword;
            object.rule = meant->block;
        }
        readName(object, words.subspan(1), topLevel);
    }

    // What a misplaced or misspelt block was meant to be, so that its lines can still be checked.
    const Opening* likelyOpening(const BlockRule* parent, std::string_view keyword) const {
        if (!parent) return nullptr;
        if (grammar_.opensBlock(keyword)) return openingAnywhere(keyword);
        const auto match = closestMatch(keyword, parent->blockKeywords());
        return match ? parent->findOpening(*match) : nullptr;
    }

    void readName(Object& object, Words words, bool topLevel) {
        if (words.empty()) return;
        const BlockRule* rule = object.rule;
        if (rule && rule->naming == Naming::None && !topLevel) {
            object.values = words;
        } else if ((object.keyword == "overlay_element" || object.keyword == "entity") && !words[0].quoted &&
                   writtenText(words).ends_with(')') && writtenText(words).find('(') != std::string_view::npos) {
            const std::string_view text = writtenText(words);
            const size_t bracket = text.find('(');
            object.style = HeaderStyle::Parenthesised;
            object.values = script_.arena.keep(Word{trim(text.substr(0, bracket))});
            object.name = trim(text.substr(bracket + 1, text.size() - bracket - 2));
        } else if (rule && rule->naming == Naming::Required && !rule->typed && !rule->header && !words[0].quoted) {
            object.name = nameFrom(words);
        } else {
            object.name = words[0].text;
            object.values = words.subspan(1);
        }
    }

    // Tells "Liberation Sans", a name, from "fnot Sans" and "ocean_preset Calm", which have a keyword of sorts.
    bool lacksKeyword(const Statement& block) const {
        const std::string_view first = block.keyword();
        if (impliedKeyword(kind_).empty() || grammar_.opensBlock(first) || isElementWord(first)) return false;
        if (grammar_.isForeign(first) && block.words.size() > 1) return false;
        if (block.words.size() == 1 || hasLayers(block) || version_ < EngineVersion{1, 0, 0}) return true;
        if (equalsIgnoringCase(first, "material")) return !hasChildBlock(block, "technique");
        if (closestMatch(first, grammar_.root().blockKeywords())) return false;
        const bool likeKeyword = std::ranges::all_of(first, [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; });
        return !likeKeyword || (isReadByLine(kind_, version_) && kind_ != FileKind::Material);
    }

    void readKeywordless(Object& object) {
        object.name = nameFrom(object.origin->words);
        if (kind_ == FileKind::Material && !hasChildBlock(*object.origin, "technique")) {
            return makeEarly(object, "material", "early_material");
        }
        object.style = HeaderStyle::Keywordless;
        object.keyword = impliedKeyword(kind_);
        object.opening = grammar_.root().findOpening(object.keyword);
        object.rule = object.opening->block;
    }

    void makeEarly(Object& object, std::string_view keyword, std::string_view ruleId) const {
        object.style = HeaderStyle::Early;
        object.keyword = keyword;
        object.rule = grammar_.findBlock(ruleId);
    }

    // An abstract block stands at the top whatever its kind. Compositors have their own techniques and passes.
    const Opening* openingAnywhere(std::string_view keyword) const {
        const Opening* found = nullptr;
        for (const BlockRule* rule : grammar_.blocks()) {
            const Opening* opening = rule->findOpening(keyword);
            if (opening && (!found || kind_ == FileKind::Compositor)) found = opening;
        }
        return found;
    }

    Script& script_;
    const Grammar& grammar_;
    EngineVersion version_;
    FileKind kind_;
};

}  // namespace

Script readScript(const Source& source, const Grammar& grammar, EngineVersion version) {
    Script script{&source};
    script.statements = parse(source, grammar, version, script.arena, script.findings);
    ObjectBuilder(script, grammar, version).run();
    return script;
}

}  // namespace ogrecook::script
