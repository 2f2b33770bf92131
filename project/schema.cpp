#include "project/schema.h"

#include "project/file/project.h"

namespace ogrecook::project {
namespace {

Value oneOrSeveral(const Value& one) {
    return Value::object({{"anyOf", Value::array({one, Value::object({{"type", "array"}, {"items", one}})})}});
}

Value schemaOfKey(const Option& option) {
    Value one = Value::object({{"type", "string"}});
    if (option.arity == Option::Arity::Flag) {
        one.set("type", "boolean");
    } else if (!option.choices.empty()) {
        one = Value::object({{"enum", Value::arrayOf(option.choices)}});
    } else if (option.name == "ogre") {
        one.set("type", Value::array({"string", "integer"}));
    } else if (!option.isPath) {
        // An option takes text, which a number or a list of numbers can spell too.
        one.set("type", Value::array({"string", "number", "array"}));
    }
    Value key = option.arity == Option::Arity::Repeated ? oneOrSeveral(one) : one;
    key.set("description", option.help);
    return key;
}

Value propertiesOf(std::initializer_list<const OptionList*> lists) {
    Value properties = Value::object();
    for (const OptionList* list : lists) {
        for (const Option& option : list->all()) properties.set(option.name, schemaOfKey(option));
    }
    return properties;
}

Value schemaOfTable(Value properties, std::initializer_list<Value> required = {}) {
    return Value::object({{"type", "object"},
                          {"properties", std::move(properties)},
                          {"required", Value::array(required)},
                          {"additionalProperties", false}});
}

Value tableDefinitions() {
    RulePaths paths;
    OptionList pathKeys;
    addRuleKeys(pathKeys, paths, "");
    Value definitions = Value::object();
    for (const Phase phase : kPhases) {
        const Recipe recipe = makeRecipe(phase);
        definitions.set(toString(phase), phase == Phase::Check
                                             ? schemaOfTable(propertiesOf({&recipe.options}))
                                             : schemaOfTable(propertiesOf({&pathKeys, &recipe.options}), {"input"}));
    }
    GoldenCase golden;
    OptionList defaultKeys;
    addGoldenDefaultKeys(defaultKeys, golden);
    definitions.set("verify", schemaOfTable(propertiesOf({&defaultKeys})));
    OptionList goldenKeys;
    addGoldenKeys(goldenKeys, golden);
    definitions.set("golden", schemaOfTable(propertiesOf({&goldenKeys}), {"pack"}));
    return definitions;
}

}  // namespace

Value projectSchema() {
    Header header;
    OptionList headerKeys;
    addHeaderKeys(headerKeys, header);
    const Value definitions = tableDefinitions();
    Value properties = propertiesOf({&headerKeys});
    for (const auto& [name, table] : definitions.members()) {
        properties.set(name, oneOrSeveral(Value::object({{"$ref", "#/definitions/" + name}})));
    }
    return Value::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                          {"title", kProjectFileName},
                          {"type", "object"},
                          {"properties", properties},
                          {"additionalProperties", false},
                          {"definitions", definitions}});
}

}  // namespace ogrecook::project
