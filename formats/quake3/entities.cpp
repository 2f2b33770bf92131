#include "formats/quake3/entities.h"

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"
#include "formats/quake3/bsp.h"
#include "formats/quake3/tokens.h"

namespace ogrecook::quake3 {
namespace {

std::optional<Entity> readEntity(Tokens& tokens) {
    if (!tokens.take()->is('{')) return std::nullopt;
    Entity entity;
    while (const std::optional<Token> key = tokens.take()) {
        if (key->is('}')) return entity;
        const std::optional<Token> value = tokens.take();
        if (key->isBrace() || !value || value->isBrace()) break;
        entity.properties.emplace_back(key->text, value->text);
    }
    return std::nullopt;
}

}  // namespace

std::string_view Entity::operator[](std::string_view key) const {
    for (const auto& [name, value] : properties) {
        if (equalsIgnoringCase(name, key)) return value;
    }
    return {};
}

Vec3 Entity::vector(std::string_view key) const {
    Vec3 result(0);
    int axis = 0;
    for (const std::string_view word : splitWords((*this)[key])) {
        if (axis < 3) result[axis++] = std::clamp(leadingNumber(word).value_or(0), -kMaxCoordinate, kMaxCoordinate);
    }
    return result;
}

Vec3 Entity::angles() const { return (*this)["angles"].empty() ? Vec3(0, vector("angle").x, 0) : vector("angles"); }

std::vector<Entity> readEntities(std::string_view text, const Place& place, Diagnostics& diagnostics) {
    std::vector<Entity> entities;
    Tokens tokens(text.substr(0, text.find('\0')));
    while (tokens.peek()) {
        const uint32_t line = tokens.peek()->line;
        std::optional<Entity> entity = readEntity(tokens);
        if (!entity) {
            diagnostics.warning("bsp/entities", place,
                                fmt::format("entity {}, at line {} of the entities lump, is not keys and values in "
                                            "braces; it and those after it are left out",
                                            entities.size(), line));
            break;
        }
        entities.push_back(std::move(*entity));
    }
    return entities;
}

std::string writeEntities(std::span<const Entity> entities) {
    std::string text;
    for (const Entity& entity : entities) {
        text += "{\n";
        for (const auto& [key, value] : entity.properties) text += fmt::format("\"{}\" \"{}\"\n", key, value);
        text += "}\n";
    }
    return text;
}

}  // namespace ogrecook::quake3
