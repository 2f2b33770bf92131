#pragma once

// The tables of schemas/ogre.grammar, and of the files in which projects declare their plugins.

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "formats/script/pattern.h"

namespace ogrecook::script {

// One way to write a property.
struct Form {
    Pattern pattern;
    Lifetime lifetime;
    bool surplusIgnored = false;  // the engine does not look at further values
    bool forgiving = false;       // nor does it mind bad ones, once the form is complete
    bool repeats = false;         // each line adds to the last
    bool keyed = false;           // each first value may be set once
    bool strict = false;          // a bad value is refused, even in a lenient block
    bool late = false;            // what it names may be defined afterwards
    bool optional = false;        // the engine goes on if what it names is absent
    bool moves = false;           // its successor belongs in another block
};

struct KeywordRule {
    std::string_view keyword;
    std::vector<const Form*> forms;
};

struct BlockRule;

// Says that a keyword opens a kind of block inside another.
struct Opening {
    std::string_view keyword;
    const BlockRule* block = nullptr;
    Lifetime lifetime;
};

// Keywords differ enough in their length and ends.
struct KeywordHash {
    size_t operator()(std::string_view word) const {
        return word.empty() ? 0 : word.size() + 31 * (word.front() + 31 * (word.back() + 31 * word[word.size() / 2]));
    }
};

enum class Naming { Optional, Required, None };

// A kind of block, such as a pass; a variant of one, such as a Box emitter; or a group of properties that several
// share.
struct BlockRule {
    std::string_view id;
    Naming naming = Naming::Optional;
    std::string_view defines;  // the kind of name that such a block defines, or refers to
    std::string_view refers;
    const Form* header = nullptr;  // the words after its name and type
    bool typed = false;            // the header names a variant
    bool lenient = false;          // the engine reads a bad value as zero, and says nothing
    bool open = false;             // it takes any property
    bool implied = false;          // it has no keyword
    bool container = false;        // an overlay element that may hold others
    bool extension = false;        // only ogrecook's runtime has it
    Lifetime lifetime;             // of a variant
    std::map<std::string_view, KeywordRule> own;
    std::vector<const BlockRule*> uses;
    std::vector<Opening> openings;
    std::vector<const BlockRule*> variants;

    const KeywordRule* findKeyword(std::string_view keyword) const;
    const Opening* findOpening(std::string_view keyword) const;
    const BlockRule* findVariant(std::string_view type) const;
    // Its own and those of what it uses, sorted.
    std::vector<std::string_view> keywords() const;
    std::vector<std::string_view> blockKeywords() const;

    // Filled once the grammar is read, since looking a keyword up is the commonest step of all.
    std::unordered_map<std::string_view, const KeywordRule*, KeywordHash> reachable;
};

class Grammar {
public:
    // OGRE's own, and then each plugin file. Throws `grammar/invalid`.
    explicit Grammar(std::vector<std::unique_ptr<Source>> pluginFiles = {});
    static const Grammar& builtIn();

    // The top level of a script.
    const BlockRule& root() const { return *blocks_.front(); }
    // In the grammar's order, variants left out.
    const std::vector<BlockRule*>& blocks() const { return blocks_; }
    const BlockRule* findBlock(std::string_view id) const;
    const std::map<std::string_view, std::vector<const TypeForm*>>& types() const { return types_; }

    // Whether the word opens a block anywhere.
    bool opensBlock(std::string_view word) const { return blockKeywords_.contains(word); }
    // Whether only ogre-next has the word.
    bool isForeign(std::string_view word) const { return foreign_.contains(word); }
    // Whether the engine or the program makes such a thing without a file.
    bool provides(std::string_view kind, std::string_view name) const;

private:
    friend class GrammarReader;

    std::vector<std::unique_ptr<Source>> sources_;
    std::deque<Form> forms_;
    std::deque<TypeForm> typeForms_;
    std::deque<BlockRule> rules_;
    std::vector<BlockRule*> blocks_;
    std::map<std::string_view, BlockRule*> groups_;
    std::map<std::string_view, std::vector<const TypeForm*>> types_;
    std::unordered_set<std::string_view> blockKeywords_;
    std::unordered_set<std::string_view> foreign_;
    std::vector<std::pair<std::string_view, std::string_view>> provided_;
};

}  // namespace ogrecook::script
