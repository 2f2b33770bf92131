#include "cli/facts_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

using Kind = Value::Kind;

std::string labelOf(std::string key) {
    std::replace(key.begin(), key.end(), '_', ' ');
    return printable(key);
}

std::string cellText(const Value& value) {
    std::vector<std::string> parts;
    for (const Value& item : value.items()) parts.push_back(cellText(item));
    for (const auto& [key, member] : value.members()) parts.push_back(labelOf(key) + ' ' + cellText(member));
    switch (value.kind()) {
        case Kind::Null: return "";
        case Kind::Bool: return value.flag() ? "yes" : "no";
        case Kind::Integer: return std::to_string(value.integer());
        case Kind::Real: return fmt::format("{:.6g}", value.real());
        case Kind::String: return printable(value.text());
        default: return join(parts, ", ");
    }
}

std::string tableText(const std::vector<Value>& rows, const std::string& indent) {
    std::vector<std::string> keys;
    for (const Value& row : rows) {
        for (const auto& [key, cell] : row.members()) {
            if (std::find(keys.begin(), keys.end(), key) == keys.end() && !cellText(cell).empty()) keys.push_back(key);
        }
    }
    std::vector<std::string> lines(rows.size() + 1, indent);
    for (const std::string& key : keys) {
        std::vector<std::string> cells{labelOf(key)};
        for (const Value& row : rows) cells.push_back(cellText(row[key]));
        size_t width = 0;
        for (const std::string& cell : cells) width = std::max(width, cell.size());
        const bool numeric = rows.front()[key].kind() == Kind::Integer || rows.front()[key].kind() == Kind::Real;
        for (size_t i = 0; i < lines.size(); ++i) {
            lines[i] += numeric ? fmt::format("{:>{}}  ", cells[i], width) : fmt::format("{:<{}}  ", cells[i], width);
        }
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return join(lines, "\n") + '\n';
}

std::string membersText(const Value& object, const std::string& indent) {
    std::string text;
    for (const auto& [key, value] : object.members()) {
        if (!value.members().empty()) {
            text += fmt::format("{}{}:\n{}", indent, labelOf(key), membersText(value, indent + "  "));
        } else if (!value.items().empty() && value.items().front().kind() == Kind::Object) {
            text += fmt::format("{}{} ({}):\n{}", indent, labelOf(key), value.items().size(),
                                tableText(value.items(), indent + "  "));
        } else if (const std::string cell = cellText(value); !cell.empty()) {
            text += fmt::format("{}{}: {}\n", indent, labelOf(key), cell);
        }
    }
    return text;
}

}  // namespace

std::string factsText(const Value& facts) { return membersText(facts, ""); }

}  // namespace ogrecook
