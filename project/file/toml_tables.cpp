#include "project/file/toml_tables.h"

// Version 3.3 asserts on some malformed keys, just before it reports them as errors.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>
#include <tuple>

namespace ogrecook::project {
namespace {

Place placeOfRegion(const toml::source_region& region, const std::string& file) {
    return {file, region.begin.line, region.begin.column};
}

std::string scalarText(const toml::node& node, const Setting& setting) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (!node.is_floating_point()) {
        fail("project/bad-value", setting.place,
             fmt::format("{} must be text, a number, true, false or a list of those", setting.key));
    }
    if (setting.key == "ogre") {
        fail("project/bad-value", setting.place, "as a number, version 1.10 cannot be told from 1.1",
             "put the version in quotes");
    }
    return fmt::format("{}", node.as_floating_point()->get());
}

Setting settingOf(const toml::key& key, const toml::node& node, const std::string& file) {
    Setting setting{std::string(key.str()), {}, placeOfRegion(key.source(), file)};
    if (const toml::array* items = node.as_array()) {
        for (const toml::node& item : *items) setting.values.push_back(scalarText(item, setting));
    } else {
        setting.values.push_back(scalarText(node, setting));
    }
    return setting;
}

Table tableOf(std::string_view name, const toml::table& source, const std::string& file) {
    Table table{std::string(name), placeOfRegion(source.source(), file)};
    for (const auto& [key, node] : source) table.settings.push_back(settingOf(key, node, file));
    return table;
}

// toml++ sorts keys by name.
template <class Placed>
void sortByPlace(std::vector<Placed>& items) {
    std::stable_sort(items.begin(), items.end(), [](const Placed& a, const Placed& b) {
        return std::tie(a.place.line, a.place.column) < std::tie(b.place.line, b.place.column);
    });
}

}  // namespace

std::vector<Table> parseTables(std::string_view text, const std::string& file) try {
    if (text.find('\0') != std::string_view::npos) {
        fail("project/syntax", {file, 1, 1}, "the file is UTF-16 or binary", "save it as UTF-8");
    }
    std::vector<Table> tables{{"", {file}}};
    for (const auto& [key, node] : toml::parse(text)) {
        if (node.is_table()) {
            tables.push_back(tableOf(key.str(), *node.as_table(), file));
        } else if (node.is_array_of_tables()) {
            for (const toml::node& item : *node.as_array())
                tables.push_back(tableOf(key.str(), *item.as_table(), file));
        } else {
            tables.front().settings.push_back(settingOf(key, node, file));
        }
    }
    sortByPlace(tables);
    for (Table& table : tables) sortByPlace(table.settings);
    return tables;
} catch (const toml::parse_error& error) {
    fail("project/syntax", placeOfRegion(error.source(), file), std::string(error.description()));
}

}  // namespace ogrecook::project
