#include "converters/check/migrations.h"

#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/reading.h"
#include "formats/script/writing.h"

namespace ogrecook::check {
namespace {

using script::endOf;
using script::Object;
using script::Property;
using script::Source;
using script::Statement;
using script::writtenText;

std::string_view pointAt(const char* position) { return {position, size_t{0}}; }

bool startsItsLine(const Source& source, const char* position) {
    return endOf(source.indentAt(position)).data() == position;
}

// Puts whole lines, each with its line end, before a token.
script::Edit linesBefore(const Source& source, const char* token, const std::string& lines) {
    if (startsItsLine(source, token)) return {script::startOf(source.lineAt(token)), lines};
    return {pointAt(token), fmt::format("{}{}{}", source.lineEnd(), lines, source.indentAt(token))};
}

class EarlyMaterialMigration {
public:
    explicit EarlyMaterialMigration(const Object& material)
        : material_(material),
          block_(*material.origin),
          source_(*block_.source),
          lineEnd_(source_.lineEnd()),
          indent_(source_.indentAt(block_.start().text.data())),
          step_(indentStepOf(block_)) {}

    Fix run() {
        const std::vector<std::string> forLayers = rewriteLines(material_);
        for (const Object& layer : material_.children) migrateLayer(layer, forLayers);
        indentBody();
        fix_.push_back({writtenText(block_.words), "material " + script::writeWord(material_.name)});
        fix_.insert(fix_.begin(), {pointAt(block_.open + 1),
                                   fmt::format("{0}{1}{2}technique{0}{1}{2}{{{0}{1}{2}{2}pass{0}{1}{2}{2}{{{3}",
                                               lineEnd_, indent_, step_, restOfLineIsFree(block_.open) ? "" : " ")});
        fix_.push_back(
            linesBefore(source_, block_.close, fmt::format("{1}{2}{2}}}{0}{1}{2}}}{0}", lineEnd_, indent_, step_)));
        return std::move(fix_);
    }

private:
    bool restOfLineIsFree(const char* brace) const { return trim(source_.lineAt(brace)).ends_with('{'); }

    // Renames what has a successor, and returns the lines that belong in another block now.
    std::vector<std::string> rewriteLines(const Object& object) {
        std::vector<std::string> moved;
        for (const Property& property : object.properties) {
            const script::KeywordRule* rule = object.rule->findKeyword(toLower(property.keyword));
            if (!rule || property.inherited) continue;
            const script::Reading& reading = reader_.read(rule->forms, property.values, *object.rule, {0, 9, 0}, true);
            const script::Lifetime& lifetime = reading.form->lifetime;
            if (reading.outcome != script::Reading::Outcome::Fits || lifetime.removedText != "1.0") continue;
            const std::string line = successorLine(property, lifetime.becomes.value_or("")).value_or("");
            const std::string_view old = writtenText(property.origin->words);
            if (reading.form->moves) moved.push_back(line);
            fix_.push_back(reading.form->moves ? removal(source_, old) : script::Edit{old, line});
            if (fix_.back().old.size() > old.size()) removedLines_.push_back(fix_.back().old.data());
        }
        return moved;
    }

    void migrateLayer(const Object& layer, const std::vector<std::string>& fromMaterial) {
        const char* open = layer.origin->open;
        const std::string indent = fmt::format("{0}{0}{1}", step_, source_.indentAt(open));
        std::string header = startsItsLine(source_, open) ? "" : fmt::format("{}{}", lineEnd_, indent);
        for (const std::string& line : rewriteLines(layer)) header += fmt::format("{}{}{}", line, lineEnd_, indent);
        fix_.push_back({pointAt(open), fmt::format("{}texture_unit{}{}", header, lineEnd_, indent)});
        for (const std::string& line : fromMaterial) {
            if (layer.find(line.starts_with("filtering") ? "tex_filtering" : "tex_anisotropy")) continue;
            fix_.push_back({pointAt(open + 1), fmt::format("{}{}{}{}{}", lineEnd_, indent, step_, line,
                                                           restOfLineIsFree(open) ? "" : lineEnd_)});
        }
    }

    void indentBody() {
        Fix indents;
        for (const char* at = block_.open; at < block_.close; ++at) {
            const bool startsLine = (at[0] == '\n' || at[0] == '\r') && at[1] != '\n' && at[1] != '\r';
            if (!startsLine || std::ranges::find(removedLines_, at + 1) != removedLines_.end()) continue;
            const std::string_view line = source_.lineAt(at + 1);
            if (trim(line).empty() || trim(line).data() == block_.close) continue;
            indents.push_back({script::startOf(line), fmt::format("{0}{0}", step_)});
        }
        fix_.insert(fix_.begin(), indents.begin(), indents.end());
    }

    const Object& material_;
    const Statement& block_;
    const Source& source_;
    std::string_view lineEnd_;
    std::string_view indent_;
    std::string_view step_;
    script::ValueReader reader_;
    std::vector<const char*> removedLines_;
    Fix fix_;
};

class AliasMigration {
public:
    explicit AliasMigration(const Object& material)
        : material_(material), source_(*material.origin->source), step_(indentStepOf(*material.origin)) {}

    Fix run() {
        for (const Property& line : material_.properties) {
            if (line.keyword != "set_texture_alias") continue;
            // A variable may have another value in an heir.
            safe_ &= line.size() == 2 && line.origin->holds(line.values[0]) && line.origin->holds(line.values[1]);
            if (!line.inherited) fix_.push_back(removal(source_, writtenText(line.origin->words)));
        }
        editOwn(material_);
        return safe_ ? std::move(fix_) : Fix();
    }

private:
    // The line that gives a unit its aliased texture; empty where it has that texture anyway.
    std::string textureLine(const Object& unit) {
        const script::Word* texture = unit.keyword == "texture_unit" ? aliasedTexture(material_, unit) : nullptr;
        if (!texture) return {};
        safe_ &= !unit.find("anim_texture") && !unit.find("cubic_texture");
        const Property* old = unit.find("texture");
        if (old && old->word() == texture->text) return {};
        std::string line = "texture " + script::writeWord(texture->text);
        for (size_t i = 1; old && i < old->size(); ++i) line += fmt::format(" {}", old->word(i));
        return line;
    }

    // The override of an inherited block, and whether it changes anything.
    std::pair<std::string, bool> overrideOf(const Object& block, const std::string& indent) {
        const std::string inner = indent + std::string(step_);
        const std::string line = textureLine(block);
        const std::string body =
            line.empty() ? overridesOf(block.children, inner) : fmt::format("{}{}{}", inner, line, source_.lineEnd());
        return {fmt::format("{0}{1}{2}{3}{4}{0}{{{4}{5}{0}}}{4}", indent, block.keyword, block.name.empty() ? "" : " ",
                            block.name.empty() ? "" : script::writeWord(block.name), source_.lineEnd(), body),
                !body.empty()};
    }

    // Unnamed blocks pair by position, so those before one that changes get empty overrides.
    std::string overridesOf(std::span<const Object> blocks, const std::string& indent) {
        std::string text;
        std::vector<std::pair<std::string_view, std::string>> placeholders;
        for (const Object& block : blocks) {
            auto [override, changes] = overrideOf(block, indent);
            if (!changes) {
                if (block.name.empty()) placeholders.emplace_back(block.keyword, std::move(override));
                continue;
            }
            for (const auto& [keyword, placeholder] : placeholders) {
                if (keyword == block.keyword) text += placeholder;
            }
            placeholders.clear();
            text += override;
        }
        return text;
    }

    void editOwn(const Object& block) {
        const Statement& origin = *block.origin;
        // What a nested block inherits for itself, or a wildcard stands for, cannot be overridden by position.
        const bool isPlain = origin.close && (&block == &material_ || block.name.empty() || origin.holds({block.name}));
        const size_t before = fix_.size();
        const std::string indent = fmt::format("{}{}", source_.indentAt(origin.start().text.data()), step_);
        if (const std::string line = textureLine(block); !line.empty() && isPlain) {
            const Property* old = block.find("texture");
            fix_.push_back(
                old && !old->inherited
                    ? script::Edit{writtenText(old->origin->words), line}
                    : linesBefore(source_, origin.close, fmt::format("{}{}{}", indent, line, source_.lineEnd())));
        } else if (!line.empty()) {
            safe_ = false;
        }
        for (auto first = block.children.begin(); safe_; ++first) {
            const auto own = std::ranges::find(first, block.children.end(), false, &Object::inherited);
            const std::string text = overridesOf({first, own}, indent);
            const bool last = own == block.children.end();
            safe_ &= text.empty() || isPlain;
            if (!text.empty() && safe_) {
                fix_.push_back(linesBefore(source_, last ? origin.close : own->origin->start().text.data(), text));
            }
            if (last) break;
            editOwn(*own);
            first = own;
        }
        safe_ &= isPlain || fix_.size() == before;
    }

    const Object& material_;
    const Source& source_;
    std::string_view step_;
    Fix fix_;
    bool safe_ = true;
};

}  // namespace

Fix migrateEarlyMaterial(const Object& material) {
    const auto isWhole = [](const Object& block) {
        return block.style == script::HeaderStyle::Early && block.origin->open && block.origin->close &&
               !block.inherited;
    };
    if (!isWhole(material) || !std::ranges::all_of(material.children, isWhole)) return {};
    return EarlyMaterialMigration(material).run();
}

Fix migrateElementHeader(const Object& element) {
    const Statement& header = *element.origin;
    // The compiler makes nothing of an imported file's objects, so a template there must be inherited as text.
    const bool onlyImported = script::fileKindOf(header.source->name()) == script::FileKind::Other;
    const bool abstract = element.isAbstract || (onlyImported && header.keyword() == "template");
    return {{writtenText(header.words), fmt::format("{}overlay_element {} {}", abstract ? "abstract " : "",
                                                    script::writeWord(element.name), element.type())}};
}

Fix migrateTextureAliases(const Object& material) {
    // The aliases of an abstract or incomplete material may reach units that are not in sight.
    if (material.isAbstract || material.incomplete) return {};
    return AliasMigration(material).run();
}

}  // namespace ogrecook::check
