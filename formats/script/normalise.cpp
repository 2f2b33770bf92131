#include "formats/script/normalise.h"

#include <algorithm>
#include <utility>

#include "formats/base/text.h"
#include "formats/script/reading.h"

namespace ogrecook::script {
namespace {

class Normaliser {
public:
    Normaliser(const Grammar& grammar, EngineVersion version, Arena& arena, Findings& findings)
        : grammar_(grammar), version_(version), arena_(arena), findings_(findings) {}

    void run(Object& object) {
        clean(object);
        if (object.style == HeaderStyle::Early) wrapInPass(object);
        if (object.find("set_texture_alias")) applyAliases(object, object);
    }

private:
    void clean(Object& object) {
        const BlockRule& rule = *object.typedRule();
        const bool foldCase =
            object.style != HeaderStyle::Current || isReadByLine(object.origin->source->kind(), version_);
        // The lines of a type that we do not know are for the caller to judge.
        if (!rule.open && !rule.typed) {
            std::vector<Property> kept;
            for (Property& property : object.properties) {
                if (clean(property, rule, foldCase)) kept.push_back(property);
            }
            object.properties = std::move(kept);
        }
        std::erase_if(object.children, [&](const Object& child) {
            if (!child.isKnown()) ignore(*child.origin, "block");
            return !child.isKnown() || child.isAbstract;
        });
        for (Object& child : object.children) clean(child);
    }

    bool clean(Property& property, const BlockRule& rule, bool foldCase) {
        const KeywordRule* keyword = rule.findKeyword(property.keyword);
        if (!keyword && foldCase) keyword = rule.findKeyword(toLower(property.keyword));
        const Reading* reading =
            keyword ? &reader_.read(keyword->forms, property.values, rule, version_, foldCase) : nullptr;
        if (!reading || !isUsable(*reading)) {
            if (!property.copied) ignore(*property.origin, "line");
            return false;
        }
        std::vector<Word> values(reading->values.begin(), reading->values.begin() + reading->slots.size());
        for (size_t i = 0; i < values.size(); ++i) {
            const Slot& slot = *reading->slots[i];
            if (slot.kind == Slot::Kind::Choice) values[i] = {slot.choiceFor(values[i].text, true).value_or("")};
        }
        property.keyword = keyword->keyword;
        const std::string_view successor = reading->form->lifetime.becomes.value_or("");
        if (!successor.empty()) {
            values = successorWords(successor, values);
            property.keyword = values.front().text;
            values.erase(values.begin());
        }
        property.values = arena_.keep(Words(values));
        if (reading->form->moves) moving_.push_back(property.origin);
        return true;
    }

    static bool isUsable(const Reading& reading) {
        if (reading.outcome == Reading::Outcome::Surplus) return reading.form->surplusIgnored;
        if (reading.outcome == Reading::Outcome::BadValue) return reading.form->forgiving && !reading.slots.empty();
        return reading.slots.size() == reading.values.size() && reading.outcome != Reading::Outcome::TooFew &&
               !reading.values.empty();
    }

    void ignore(const Statement& statement, std::string_view what) {
        findings_.push_back({Severity::Warning, "script/ignored", statement.start(),
                             fmt::format("this '{}' {} is not valid here, and is left out", statement.keyword(), what),
                             "'ogrecook check' says what is wrong with it"});
    }

    // Takes out the lines that OGRE 0.9 had in this block and later releases in another.
    std::vector<Property> takeMoving(Object& object) const {
        const auto moving = std::stable_partition(
            object.properties.begin(), object.properties.end(),
            [&](const Property& property) { return std::ranges::find(moving_, property.origin) == moving_.end(); });
        std::vector<Property> taken(moving, object.properties.end());
        object.properties.erase(moving, object.properties.end());
        return taken;
    }

    Object impliedBlock(std::string_view keyword, const Object& material) const {
        Object block{keyword};
        block.origin = material.origin;
        block.rule = grammar_.findBlock(keyword);
        block.style = HeaderStyle::Early;
        return block;
    }

    void wrapInPass(Object& material) const {
        const std::vector<Property> forLayers = takeMoving(material);
        Object pass = impliedBlock("pass", material);
        pass.properties = std::exchange(material.properties, {});
        pass.children = std::exchange(material.children, {});
        for (Object& layer : pass.children) {
            for (const Property& forPass : takeMoving(layer)) pass.properties.push_back(forPass);
            layer.properties.insert(layer.properties.begin(), forLayers.begin(), forLayers.end());
        }
        material.children.emplace_back(impliedBlock("technique", material)).children.push_back(std::move(pass));
    }

    void applyAliases(const Object& material, Object& block) {
        for (Object& child : block.children) applyAliases(material, child);
        const Word* texture = block.keyword == "texture_unit" ? aliasedTexture(material, block) : nullptr;
        if (!texture) return;
        Property line{"texture", arena_.keep(*texture), material.find("set_texture_alias")->origin};
        // The alias replaces the name alone: the unit keeps its kind of texture, or its frames.
        const Property* animation = block.find("anim_texture");
        const Property* old = animation && animation->size() == 3 ? animation : block.find("texture");
        if (old) {
            std::vector<Word> values(old->values.begin(), old->values.end());
            values.front() = *texture;
            line = {old->keyword, arena_.keep(Words(values)), line.origin};
        }
        std::erase_if(block.properties,
                      [](const Property& each) { return each.keyword == "texture" || each.keyword == "anim_texture"; });
        block.properties.push_back(line);
    }

    const Grammar& grammar_;
    EngineVersion version_;
    Arena& arena_;
    Findings& findings_;
    ValueReader reader_;
    std::vector<const Statement*> moving_;
};

}  // namespace

void normalise(Object& object, const Grammar& grammar, EngineVersion version, Arena& arena, Findings& findings) {
    Normaliser(grammar, version, arena, findings).run(object);
}

}  // namespace ogrecook::script
