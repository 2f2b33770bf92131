#include "formats/script/inheritance.h"

#include <algorithm>
#include <utility>

#include "formats/base/text.h"
#include "formats/script/block_pairing.h"

namespace ogrecook::script {
namespace {

// The variables of an object and of those around it.
struct Scope {
    const Object& object;
    const Scope* outer;

    bool defines(std::string_view name) const {
        return object.variables.contains(name) || (outer && outer->defines(name));
    }
};

size_t linesOf(const Object& object) {
    constexpr size_t kHeaderAndBraces = 3;
    size_t lines = kHeaderAndBraces + object.properties.size();
    for (const Object& child : object.children) lines += linesOf(child);
    return lines;
}

void markInherited(Object& object, bool copied) {
    object.inherited = true;
    for (Property& property : object.properties) {
        property.inherited = true;
        property.copied |= copied;
    }
    for (Object& child : object.children) markInherited(child, copied);
}

class Inheritance {
public:
    Inheritance(Script& script, EngineVersion version, Surroundings& surroundings)
        : script_(script),
          readByLine_(isReadByLine(script.source->kind(), version)),
          surroundings_(surroundings),
          abandoned_(script.objects.size()) {}

    void run() {
        for (current_ = 0; current_ < script_.objects.size(); ++current_) {
            Object& object = script_.objects[current_];
            resolve(object, nullptr);
            object.incomplete |= abandoned_[current_];
        }
    }

private:
    void resolve(Object& object, const Scope* outer) {
        if (object.inherited) return;
        const Scope scope{object, outer};
        for (const Word& parent : parentsOf(object)) {
            if (!abandoned_[current_]) inherit(object, parent, scope);
        }
        for (Object& child : object.children) resolve(child, &scope);
    }

    // A line parser takes all that follows the colon for one name.
    Words parentsOf(const Object& object) {
        const Words parents = object.origin->parents;
        const bool isOneName = parents.size() > 1 && (readByLine_ || object.style == HeaderStyle::Parenthesised);
        return isOneName ? script_.arena.keep(Word{writtenText(parents)}) : parents;
    }

    void inherit(Object& child, const Word& name, const Scope& scope) {
        const Span at = child.origin->spanOf(name);
        if (name.quoted) {
            report(Severity::Error, "inherit/quoted-parent", at, "the engine takes the quotes for part of the name",
                   "a parent's name can have neither quotes nor spaces");
            if (name.text.find_first_of(" \t:{}") == std::string_view::npos) {
                script_.findings.back().fix = {{at.text, std::string(name.text)}};
            }
        }
        const Object* parent = findParent(child, name);
        if (!parent || !admits(*parent, at)) {
            child.incomplete = true;
            return;
        }
        if (parent->keyword != child.keyword) {
            report(Severity::Warning, "inherit/other-kind", at,
                   fmt::format("'{}' is a {}, not a {}", name.text, parent->keyword, child.keyword));
            relate(*parent);
            if (parent->rule != child.rule) return;
        }
        if (isTemplate(*parent)) return copyTemplate(*parent, child);
        overlay(*parent, child, scope);
    }

    static bool isTemplate(const Object& object) { return object.keyword == "overlay_element" && !object.isAbstract; }

    const Object* findParent(const Object& child, const Word& name) {
        if (const auto local = script_.lastNamed.find(name.text); local != script_.lastNamed.end()) {
            const bool usable = local->second < current_ || isUsableAhead(local->second, child.origin->spanOf(name));
            return usable ? &script_.objects[local->second] : nullptr;
        }
        for (size_t later = script_.visible.size(); later > 0; --later) {
            const Import& import = script_.visible[later - 1];
            if (import.target != "*" && import.target != name.text) continue;
            const auto found = import.script->lastNamed.find(name.text);
            if (found != import.script->lastNamed.end()) return &import.script->objects[found->second];
        }
        const Object* elsewhere = surroundings_.findParent(child, name.text);
        if (!elsewhere) script_.missingParents.push_back({child.origin, child.keyword, name.text});
        return elsewhere;
    }

    // A parent further down has not yet inherited anything itself, and may lead back here.
    bool isUsableAhead(size_t index, Span at) {
        std::vector<size_t> line{index};
        std::unordered_set<size_t> seen{index};
        for (size_t i = 0; i < line.size(); ++i) {
            for (const Word& name : script_.objects[line[i]].origin->parents) {
                const auto next = script_.lastNamed.find(name.text);
                const bool ahead = next != script_.lastNamed.end() && next->second >= current_;
                if (ahead && !abandoned_[next->second] && seen.insert(next->second).second) {
                    line.push_back(next->second);
                }
            }
        }
        const Object& parent = script_.objects[index];
        if (seen.contains(current_) || line.size() > kMaxGenerations) {
            for (const size_t each : line) abandoned_[each] = true;
            if (seen.contains(current_)) {
                report(Severity::Error, "inherit/circular", at,
                       fmt::format("'{}' inherits from itself", script_.objects[current_].name));
                if (index != current_) relate(parent);
            } else {
                reportTooDeep(at);
            }
            return false;
        }
        if (readByLine_ || isTemplate(parent)) {
            report(Severity::Error, "ref/load-order", at,
                   fmt::format("'{}' is used before it is defined", parent.name));
            relate(parent);
        } else if (!parent.origin->parents.empty()) {
            report(Severity::Warning, "inherit/late-parent", at,
                   fmt::format("'{}' is defined further down, so what it inherits is not passed on", parent.name),
                   "move the parent above this object");
            relate(parent);
        }
        return true;
    }

    // Reports a limit once: the heirs of an object that went past it are past it too.
    bool admits(const Object& parent, Span at) {
        uint32_t& generation = script_.objects[current_].generation;
        generation = std::max(generation, parent.generation + 1);
        if (parent.generation == kMaxGenerations) reportTooDeep(at);
        return hasRoom(at) && generation <= kMaxGenerations;
    }

    bool hasRoom(Span at) {
        if (inheritedLines_ > kMaxInheritedLines && !std::exchange(exhausted_, true)) {
            report(Severity::Error, "inherit/too-deep", at,
                   fmt::format("the objects of this file inherit more than {} lines", kMaxInheritedLines));
        }
        return !exhausted_;
    }

    void inheritProperties(const Object& parent, Object& child, bool copied) {
        const auto own = std::ranges::find(child.properties, false, &Property::inherited);
        const auto first = child.properties.insert(own, parent.properties.begin(), parent.properties.end());
        for (Property& property : std::span(first, parent.properties.size())) {
            property.inherited = true;
            property.copied |= copied;
        }
        inheritedLines_ += parent.properties.size();
        child.incomplete |= parent.incomplete;
    }

    // An overlay element copies a finished template, children and all, and overrides none of them.
    void copyTemplate(const Object& parent, Object& child) {
        inheritProperties(parent, child, true);
        child.variables.insert(parent.variables.begin(), parent.variables.end());
        child.children.insert(child.children.begin(), parent.children.begin(), parent.children.end());
        for (Object& copy : std::span(child.children).first(parent.children.size())) {
            markInherited(copy, true);
            inheritedLines_ += linesOf(copy);
        }
    }

    void overlay(const Object& parent, Object& child, const Scope& scope) {
        for (const auto& [name, value] : parent.variables) {
            if (!scope.defines(name)) child.variables.emplace(name, value);
        }
        inheritProperties(parent, child, false);
        if (parent.children.empty()) return;

        expandWildcards(parent, child);
        const std::vector<size_t> heirs = pairBlocks(parent, child, readByLine_, script_.findings);
        // A block that nobody overrides goes after the heir of the last one before it that somebody did.
        std::vector<std::pair<size_t, const Object*>> insertions;
        size_t position = 0;
        for (size_t i = 0; i < heirs.size(); ++i) {
            if (heirs[i] == kUnpaired) {
                insertions.emplace_back(position, &parent.children[i]);
            } else {
                Object& heir = child.children[heirs[i]];
                overlay(parent.children[i], heir, {heir, &scope});
                position = heirs[i] + 1;
            }
        }
        if (!insertions.empty()) insertChildren(child, insertions);
    }

    void insertChildren(Object& child, std::vector<std::pair<size_t, const Object*>>& insertions) {
        std::ranges::stable_sort(insertions, {}, [](const auto& insertion) { return insertion.first; });
        std::vector<Object> merged;
        merged.reserve(child.children.size() + insertions.size());
        auto insertion = insertions.begin();
        for (size_t i = 0; i <= child.children.size(); ++i) {
            for (; insertion != insertions.end() && insertion->first == i; ++insertion) {
                markInherited(merged.emplace_back(*insertion->second), false);
                inheritedLines_ += linesOf(merged.back());
            }
            if (i < child.children.size()) merged.push_back(std::move(child.children[i]));
        }
        child.children = std::move(merged);
    }

    // "pass *" stands for one override of each of the parent's passes.
    void expandWildcards(const Object& parent, Object& child) {
        const auto hasWildcard = [](const Object& block) { return block.name.find('*') != std::string_view::npos; };
        if (std::ranges::none_of(child.children, hasWildcard)) return;
        std::vector<Object> expanded;
        for (Object& block : child.children) {
            if (!hasWildcard(block)) {
                expanded.push_back(std::move(block));
                continue;
            }
            for (const Object& inherited : parent.children) {
                if (inherited.keyword != block.keyword || !matchesWildcards(block.name, inherited.name)) continue;
                inheritedLines_ += linesOf(block);
                if (!hasRoom(block.nameSpan())) break;
                expanded.emplace_back(block).name = inherited.name;
            }
        }
        child.children = std::move(expanded);
    }

    void reportTooDeep(Span at) {
        report(Severity::Error, "inherit/too-deep", at,
               fmt::format("the line of parents is more than {} long", kMaxGenerations));
    }

    void report(Severity severity, std::string_view code, Span at, std::string message, std::string hint = {}) {
        script_.findings.push_back({severity, code, at, std::move(message), std::move(hint)});
    }

    void relate(const Object& parent) { pointToParent(script_.findings.back(), parent); }

    Script& script_;
    bool readByLine_;
    Surroundings& surroundings_;
    std::vector<bool> abandoned_;  // top-level objects in a circle, or too long a line
    size_t current_ = 0;
    size_t inheritedLines_ = 0;
    bool exhausted_ = false;
};

}  // namespace

void applyInheritance(Script& script, EngineVersion version, Surroundings& surroundings) {
    Inheritance(script, version, surroundings).run();
}

}  // namespace ogrecook::script
