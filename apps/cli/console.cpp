#include "cli/console.hpp"

#include "cli/text.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"
#include "platform/console.hpp"

#include <cerrno>
#include <system_error>

namespace wildfire::cli {
namespace {

constexpr int kDefaultTerminalWidth = 80;
constexpr const char* kEraseLine = "\r\x1b[K";

constexpr Style kNoteStyle = "1;36";
constexpr Style kWarningStyle = "1;33";
constexpr Style kErrorStyle = "1;31";

bool supportsEscapes(std::FILE* stream) {
    return platform::isTerminal(stream) && system::getEnvironmentVariable("TERM") != "dumb";
}

bool supportsColour(std::FILE* stream) {
    return supportsEscapes(stream) && !system::getEnvironmentVariable("NO_COLOR");
}

int getWidthOrDefault(std::FILE* terminal) {
    return platform::getTerminalWidth(terminal).value_or(kDefaultTerminalWidth);
}

std::string applyStyleIf(bool isEnabled, Style style, std::string_view text) {
    return isEnabled ? formatText("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

/// The length of the line break, or with `keepsStyles` of the style sequence, that starts `text`;
/// otherwise 0.
std::size_t getLayoutPrefixLength(std::string_view text, bool keepsStyles) {
    if (text.starts_with('\n'))
        return 1;
    if (!keepsStyles || !text.starts_with("\x1b["))
        return 0;
    const std::size_t end = text.find_first_not_of("0123456789;", 2);
    return end < text.size() && text[end] == 'm' ? end + 1 : 0;
}

std::string escapeControlCharacters(std::string_view text, bool keepsStyles) {
    std::string result;
    while (!text.empty()) {
        const std::size_t prefixLength = getLayoutPrefixLength(text, keepsStyles);
        const std::string_view part =
            text.substr(0, prefixLength > 0 ? prefixLength : text.find_first_of("\n\x1b", 1));
        result += prefixLength > 0 ? std::string(part) : escapeUnprintable(part);
        text.remove_prefix(part.size());
    }
    return result;
}

/// A message that cannot be written has nowhere to be reported, and must not end a run.
void writeMessage(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

} // namespace

Console::Console()
    : isOutputColoured_(supportsColour(stdout)),
      isErrorColoured_(supportsColour(stderr)),
      showsStatus_(supportsEscapes(stderr)) {}

void Console::print(std::string_view text) {
    clearStatus();
    const std::string escaped = escapeControlCharacters(text, isOutputColoured_);
    if (std::fwrite(escaped.data(), 1, escaped.size(), stdout) == escaped.size() &&
        std::fflush(stdout) == 0)
        return;
    // EPIPE means that the reader, such as `head`, needs no more output.
    if (errno != EPIPE)
        fail(ErrorCode::WriteFailed, "cannot write to standard output: {}",
             std::generic_category().message(errno));
}

std::string Console::styled(Style style, std::string_view text) const {
    return applyStyleIf(isOutputColoured_, style, text);
}

std::optional<int> Console::width() const {
    if (!platform::isTerminal(stdout))
        return std::nullopt;
    return getWidthOrDefault(stdout);
}

void Console::note(std::string_view message) {
    report(kNoteStyle, "note:", message);
}

void Console::warn(std::string_view message) {
    report(kWarningStyle, "warning:", message);
}

void Console::error(std::string_view message) {
    report(kErrorStyle, "error:", message);
}

void Console::showStatus(std::string_view text) {
    if (!showsStatus_)
        return;
    // A line that wrapped could not be erased.
    writeMessage(formatText("{}{}", kEraseLine,
                            escapeUnprintable(text).substr(0, getWidthOrDefault(stderr) - 1)));
    isStatusShown_ = true;
}

void Console::report(Style style, std::string_view label, std::string_view message) {
    clearStatus();
    writeMessage(formatText("{} {}\n", applyStyleIf(isErrorColoured_, style, label),
                            escapeUnprintable(message)));
}

void Console::clearStatus() {
    if (isStatusShown_)
        std::fputs(kEraseLine, stderr);
    isStatusShown_ = false;
}

} // namespace wildfire::cli
