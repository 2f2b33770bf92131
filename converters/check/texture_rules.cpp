#include "converters/check/texture_rules.h"

#include <algorithm>

#include "converters/check/migrations.h"
#include "formats/base/text.h"
#include "formats/script/reading.h"

namespace ogrecook::check {
namespace {

using script::Object;
using script::Property;
using script::Word;

constexpr EngineVersion kAliasesDeprecated{1, 12, 0};

bool hasChild(const Object& block, std::string_view keyword) {
    return std::ranges::find(block.children, keyword, &Object::keyword) != block.children.end();
}

// A semicolon has its own finding.
std::string_view fileNameIn(const Word& word) {
    return !word.quoted && word.text.ends_with(';') ? word.text.substr(0, word.text.size() - 1) : word.text;
}

bool hasValue(const Property& line, std::string_view wanted) {
    return std::ranges::any_of(line.values.subspan(1), [&](const Word& word) { return word.text == wanted; });
}

void noteTextureSettings(const Property& line, const Context& context) {
    std::vector<std::string> settings;
    for (const Word& word : line.values.subspan(1)) {
        if (word.text != "2d" && word.text != "unlimited" && word.text != "alpha") {
            settings.push_back(toLower(word.text));
        }
    }
    std::ranges::sort(settings);
    context.report.textures.push_back({line.word(), join(settings, " "), line.origin->spanOf(line.values[0])});
}

}  // namespace

void noteTextures(const Object& unit, const Context& context) {
    const Property* content = unit.find("content_type");
    if (context.abstract || (content && content->word() != "named") || hasChild(unit, "texture_source")) return;
    const Property* last = nullptr;
    for (const Property& line : unit.properties) {
        if (!line.keyword.ends_with("texture") || line.size() == 0 || !unit.rule->findKeyword(line.keyword)) continue;
        last = &line;
        if (line.keyword == "texture") noteTextureSettings(line, context);
    }
    const Word* aliased = aliasedTexture(context.top, unit);
    const auto refer = [&](const Word& word) {
        const Property* line = last;
        for (const Property& each : context.top.properties) {
            if (each.size() == 2 && &each.values[1] == &word) line = &each;
        }
        return context.refer("texture", fileNameIn(word), line->origin->spanOf(word));
    };
    if (!last) {
        if (aliased) refer(*aliased);
        return;
    }
    const bool numbered =
        last->keyword == "anim_texture" && last->size() >= 3 && isDigit(last->word(1).empty() ? ' ' : last->word(1)[0]);
    const bool listed = !numbered && last->keyword != "texture" && last->size() > 2;
    if (listed) {
        for (const Word& name : last->values.first(last->size() - 1)) refer(name);
        return;
    }
    Reference* reference = refer(aliased ? *aliased : last->values[0]);
    reference->frames = numbered ? last->integer(1) : 0;
    reference->cube = last->keyword == "cubic_texture" || hasValue(*last, "cubic");
}

void offerAliasMigration(const Object& material, const Context& context) {
    for (const Property& line : material.properties) {
        if (line.keyword == "set_texture_alias") context.report.aliasesSet.push_back(line.word());
    }
    const Property* line = material.find("set_texture_alias");
    if (!line || context.version < kAliasesDeprecated) return;
    Fix fix = migrateTextureAliases(material);
    if (fix.empty()) return;
    const char* at = line->origin->start().text.data();
    const auto own = std::find_if(
        context.report.findings.rbegin(), context.report.findings.rend(),
        [&](const Finding& finding) { return finding.at.text.data() == at && finding.code == "version/deprecated"; });
    if (!line->inherited && own != context.report.findings.rend()) {
        own->fix = std::move(fix);
    } else {
        context
            .add(Severity::Warning, "version/deprecated", material.nameSpan(),
                 "this material takes textures through inherited aliases, which are deprecated since OGRE 1.12")
            .fix = std::move(fix);
    }
}

void noteCoordinates(const Object& block, std::vector<CoordinateUse>& uses) {
    if (block.keyword != "texture_unit") {
        if (hasChild(block, "vertex_program_ref") || block.find("scheme") || block.find("point_sprites")) return;
        for (const Object& child : block.children) noteCoordinates(child, uses);
        return;
    }
    const Property* generated = block.find("env_map");
    const Property* texture = block.find("texture");
    if (!texture) texture = block.find("anim_texture");
    if (!texture || block.find("content_type") || (generated && generated->word() != "off")) return;
    const Property* line = block.find("tex_coord_set");
    const uint32_t set = line ? line->integer() : 0;
    if (std::ranges::find(uses, set, &CoordinateUse::set) == uses.end()) {
        uses.push_back({set, (line ? line : texture)->origin->start()});
    }
}

}  // namespace ogrecook::check
