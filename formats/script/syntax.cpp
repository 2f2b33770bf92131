#include "formats/script/syntax.h"

#include <algorithm>

#include "formats/base/text.h"
#include "formats/script/grammar.h"
#include "formats/script/lexer.h"

namespace ogrecook::script {
namespace {

bool hasBareColon(const Word& word) { return !word.quoted && word.text.find(':') != std::string_view::npos; }

// Reads the statements once. If the braces turn out not to balance, a second parser is told by how many, and goes
// by the indentation to find where: so that one lost brace gives one finding, at its place.
class Parser {
public:
    Parser(const Source& source, const Grammar& grammar, EngineVersion version, Arena& arena, Findings& findings,
           int imbalance)
        : source_(source),
          grammar_(grammar),
          version_(version),
          readByLine_(isReadByLine(source.kind(), version)),
          arena_(arena),
          findings_(findings),
          lexer_(source, readByLine_, findings),
          toMend_(imbalance) {}

    std::span<const Statement> run() { return readStatements(); }
    // Opening braces less closing ones.
    int imbalance() const { return imbalance_; }

private:
    std::span<const Statement> readStatements() {
        const size_t first = pending_.size();
        while (!stopped_ && !endsBlock()) pending_.push_back(readStatement());
        const auto statements = arena_.keep(std::span<const Statement>(pending_).subspan(first));
        pending_.resize(first);
        return statements;
    }

    // Drops the closing braces that close nothing on the way.
    bool endsBlock() {
        char next = lexer_.peek();
        for (; next == '}' && (open_.empty() || isSurplusBrace()); next = lexer_.peek()) {
            --imbalance_;
            toMend_ += toMend_ < 0 ? 1 : 0;
            reportBrace("syntax/stray-brace", {&source_, {lexer_.takeBrace(), 1}}, "this '}' closes nothing");
        }
        return next == '}' || next == '\0' || (toMend_ > 0 && !open_.empty() && startsOuterStatement());
    }

    // The indentation of the next token, less that of the innermost open block. Zero unless both start their lines.
    ptrdiff_t indentFrom(const Statement& block) const {
        const char* header = block.start().text.data();
        const std::string_view own = source_.indentAt(lexer_.position());
        const std::string_view theirs = source_.indentAt(header);
        if (endOf(own).data() != lexer_.position() || endOf(theirs).data() != header) return 0;
        return std::ssize(own) - std::ssize(theirs);
    }

    bool isSurplusBrace() const { return toMend_ < 0 && indentFrom(*open_.back()) > 0; }

    // Whether the next line opens a block like one that is still open, and is indented no deeper.
    bool startsOuterStatement() const {
        const std::string_view rest(lexer_.position(), endOf(source_.text()).data());
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n{"));
        const bool nests = word == "container" || word == "element" || word == "overlay_element";
        return !word.empty() && std::ranges::any_of(open_, [&](const Statement* block) {
            return block->keyword() == word && (!nests || indentFrom(*block) <= 0);
        });
    }

    Statement readStatement() {
        Statement statement{&source_};
        lexer_.takeWords(words_);
        const bool colon = lexer_.sawColon();
        if (colon && words_.back().text.ends_with(':') && grammar_.opensBlock(words_.front().text)) joinNextLine();
        statement.words = arena_.keep(Words(words_));

        const bool hasBrace = lexer_.peek() == '{' && !precedesLayer(statement);
        statement.isBlock = hasBrace || lostItsBrace(statement);
        if (open_.empty()) {
            inEarlyMaterial_ = source_.kind() == FileKind::Material && statement.keyword() != "abstract" &&
                               !grammar_.opensBlock(statement.keyword());
        }
        if (colon && statement.isBlock && !(open_.empty() && version_ < EngineVersion{1, 0, 0} && inEarlyMaterial_)) {
            splitAtColon(statement);
        } else if (colon && !readByLine_) {
            reportColon(statement);
        }
        if (statement.isBlock) readBlock(statement, hasBrace);
        return statement;
    }

    // A parent's name may stand on the line after the colon.
    void joinNextLine() {
        const char next = lexer_.peek();
        if (next == '{' || next == '}') return;
        std::vector<Word> more;
        lexer_.takeWords(more);
        words_.insert(words_.end(), more.begin(), more.end());
    }

    // In a material of OGRE 0.9, a brace after an ordinary line opens a texture layer.
    bool precedesLayer(const Statement& statement) const {
        return inEarlyMaterial_ && open_.size() == 1 && !statement.words.empty() &&
               !grammar_.opensBlock(statement.keyword());
    }

    bool lostItsBrace(const Statement& statement) {
        if (toMend_ >= 0 || !grammar_.opensBlock(statement.keyword()) || indentFrom(statement) <= 0) return false;
        ++toMend_;
        findings_.push_back({Severity::Error, "syntax/missing-brace", statement.start(),
                             fmt::format("'{}' is not followed by '{{'", statement.keyword())});
        return true;
    }

    void readBlock(Statement& block, bool hasBrace) {
        if (hasBrace) block.open = lexer_.takeBrace();
        if (hasBrace && readByLine_) requireOwnLine(block);
        if (open_.size() == kMaxNesting) {
            findings_.push_back({Severity::Error, "syntax/too-deep", block.start(),
                                 fmt::format("blocks are nested more than {} deep", kMaxNesting)});
            stopped_ = true;
            return;
        }
        open_.push_back(&block);
        lexer_.depth = open_.size();
        block.children = readStatements();
        open_.pop_back();
        lexer_.depth = open_.size();
        if (stopped_) return;

        const bool closesOuter = toMend_ > 0 && !open_.empty() && indentFrom(block) < 0;
        if (lexer_.peek() == '}' && !closesOuter) {
            block.close = lexer_.takeBrace();
        } else {
            reportUnclosed(block);
        }
    }

    void reportUnclosed(const Statement& block) {
        ++imbalance_;
        --toMend_;
        toMend_ = std::max(toMend_, 0);
        reportBrace("syntax/unclosed-brace", block.start(), "this block has no closing '}'");
        if (!open_.empty() || lexer_.peek() != '\0' || imbalance_ > 1 || hidesRest()) return;
        const std::string_view text = source_.text();
        const std::string_view before = text.ends_with('\n') || text.ends_with('\r') ? "" : source_.lineEnd();
        findings_.back().fix = {{endOf(text), fmt::format("{}}}{}", before, source_.lineEnd())}};
    }

    bool hidesRest() const {
        return std::ranges::any_of(findings_,
                                   [](const Finding& each) { return each.code == "syntax/unclosed-comment"; });
    }

    void reportBrace(std::string_view code, Span at, std::string message) {
        const Severity severity = version_ >= EngineVersion{1, 11, 0} ? Severity::Error : Severity::Warning;
        findings_.push_back({severity, code, at, std::move(message)});
    }

    void requireOwnLine(const Statement& block) {
        const std::string_view indent = source_.indentAt(block.open);
        if (block.words.empty() || endOf(indent).data() == block.open) return;
        const std::string_view gap = between(
            endOf((block.parents.empty() ? block.words : block.parents).back().written()), {block.open, size_t{0}});
        findings_.push_back({Severity::Error,
                             "syntax/brace-on-header",
                             {&source_, {block.open, 1}},
                             fmt::format("OGRE {} needs '{{' on a line of its own", toString(version_)),
                             "",
                             {{trim(gap).empty() ? gap : endOf(gap), fmt::format("{}{}", source_.lineEnd(), indent)}}});
    }

    void splitAtColon(Statement& header) {
        const auto word = std::ranges::find_if(words_, hasBareColon);
        if (word == words_.end()) return;
        const std::string_view text = word->text;
        const size_t colon = text.find(':');
        std::vector<Word> parents(word + 1, words_.end());
        if (colon + 1 < text.size()) parents.insert(parents.begin(), {text.substr(colon + 1)});
        if (colon == 0 && text.size() > 1 && !readByLine_) {
            findings_.push_back({Severity::Warning,
                                 "syntax/missing-space",
                                 {&source_, text},
                                 fmt::format("the engine reads '{}' as one word, and inherits nothing", text),
                                 "put a space after the colon",
                                 {{text.substr(1, 0), " "}}});
        }
        if (parents.empty()) {
            findings_.push_back({Severity::Error,
                                 "syntax/missing-name",
                                 {&source_, text.substr(colon)},
                                 "the colon is not followed by a parent's name"});
        }
        word->text = text.substr(0, colon);
        words_.erase(colon == 0 && word != words_.begin() ? word : word + 1, words_.end());
        header.words = arena_.keep(Words(words_));
        header.parents = arena_.keep(Words(parents));
    }

    void reportColon(const Statement& statement) {
        const Words values = statement.words.subspan(1);
        const auto word = std::ranges::find_if(values, hasBareColon);
        if (word == values.end() || open_.empty()) return;
        const bool isCaption = statement.keyword() == "caption";
        const std::string_view text = isCaption ? writtenText(values) : word->text;
        Finding finding{isCaption ? Severity::Warning : Severity::Error, "syntax/colon", statement.spanOf(*word),
                        "the engine cuts this value at the colon", "put the value in quotes"};
        if (word->text.ends_with(':') && &*word == &values.back()) {
            const bool isLastLine = lexer_.peek() == '}';
            finding.message += isLastLine ? ", and gives up on the file" : ", and swallows the next line";
            if (isLastLine) finding.severity = Severity::Error;
        }
        if (text.find('"') == std::string_view::npos) finding.fix = {{text, fmt::format("\"{}\"", text)}};
        findings_.push_back(std::move(finding));
    }

    const Source& source_;
    const Grammar& grammar_;
    EngineVersion version_;
    bool readByLine_;
    Arena& arena_;
    Findings& findings_;
    Lexer lexer_;
    int toMend_;
    int imbalance_ = 0;
    bool inEarlyMaterial_ = false;
    bool stopped_ = false;
    std::vector<Word> words_;
    std::vector<Statement> pending_;
    std::vector<const Statement*> open_;
};

bool isReadable(const Source& source, Findings& findings) {
    const std::string_view text = source.text();
    const Span start{&source, startOf(text)};
    if (text.size() > kMaxScriptBytes) {
        fail("syntax/too-large", {source.name()}, fmt::format("a script may have {} MiB", kMaxScriptBytes >> 20));
    }
    const size_t zero = text.find('\0');
    if (zero == std::string_view::npos) return true;
    if (zero < 2 || text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        findings.push_back({Severity::Error, "syntax/encoding", start,
                            "the file is saved as UTF-16 or UTF-32, which the engine cannot read",
                            "save it as UTF-8 with no byte order mark"});
    } else {
        findings.push_back({Severity::Error,
                            "syntax/encoding",
                            {&source, text.substr(zero, 1)},
                            "the file holds a zero byte, so it is not text"});
    }
    return false;
}

// The engine takes the mark for part of the first word. That does no harm to a comment or an empty line.
void checkByteOrderMark(const Source& source, std::span<const Statement> statements, Findings& findings) {
    const std::string_view text = source.text();
    const std::string_view mark = text.substr(0, text.size() - withoutByteOrderMark(text).size());
    if (mark.empty() || statements.empty() || statements.front().start().text.data() != endOf(mark).data()) return;
    findings.push_back({Severity::Error,
                        "syntax/byte-order-mark",
                        statements.front().start(),
                        "the engine reads the file's UTF-8 byte order mark (BOM) as part of this word",
                        "save the file with no byte order mark, or start it with a comment",
                        {{mark, ""}}});
}

}  // namespace

bool Statement::holds(const Word& word) const {
    if (words.empty() || !source->holds(word.text)) return false;
    const std::string_view last = (parents.empty() ? words : parents).back().text;
    return word.text.data() >= words.front().text.data() && word.text.data() <= endOf(last).data();
}

Span Statement::spanOf(const Word& word) const { return holds(word) ? Span{source, word.written()} : start(); }

std::span<const Statement> parse(const Source& source, const Grammar& grammar, EngineVersion version, Arena& arena,
                                 Findings& findings) {
    if (!isReadable(source, findings)) return {};
    const size_t earlier = findings.size();
    Parser parser(source, grammar, version, arena, findings, 0);
    auto statements = parser.run();
    if (parser.imbalance() != 0) {
        findings.resize(earlier);
        statements = Parser(source, grammar, version, arena, findings, parser.imbalance()).run();
    }
    checkByteOrderMark(source, statements, findings);
    return statements;
}

}  // namespace ogrecook::script
