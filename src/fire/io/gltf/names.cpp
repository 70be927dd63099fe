#include "fire/io/gltf/names.hpp"

#include "base/text.hpp"

#include <map>
#include <ranges>
#include <vector>

namespace wildfire::gltf {
namespace {

struct WordList {
    NameHint hint;
    std::string_view words;
};

// clang-format off
constexpr WordList kWordLists[] = {
    {{"planks"}, "board lumber plank plywood timber wood wooden"},
    {{"logs"}, "bark branch branches firewood log stump trunk"},
    {{"thatch"}, "hay haystack reed straw thatch thatched"},
    {{"cloth"}, "awning banner canvas carpet cloth cotton curtain fabric flag linen rope rug sail "
                "tent wool"},
    {{"leaves"}, "foliage leaf leaves needles"},
    {{"brush"}, "bush bushes fern hedge shrub"},
    {{"grass"}, "grass lawn meadow moss turf"},
    {{"crop"}, "barley corn crop wheat"},
    {{"coal"}, "charcoal coal"},
    {{"peat"}, "peat"},
    {{"oil"}, "gasoline oil petrol tar"},
    {{"gunpowder"}, "gunpowder"},
    {{"fuse"}, "fuse"},
    {{"rock"}, "aluminium aluminum boulder brass brick bronze cement ceramic chimney chrome cliff "
               "concrete copper glass granite ice iron limestone marble masonry metal plaster rock "
               "sandstone slate steel stone"},
    {{"soil"}, "clay dirt earth mud sand snow soil"},
    {{"path"}, "asphalt cobble cobblestone gravel path pavement road sidewalk"},
    {{"water"}, "lake ocean pond river sea water"},
    {{"air"}, "cloud skybox skydome"},
    {{.object = ObjectType::Tree}, "conifer tree"},
    {{.object = ObjectType::Fountain}, "fountain"},

    {{.material = "planks", .isStrong = false},
     "barrel beam bed bench cart chair crate door fence furniture shelf table wagon"},
    {{.object = ObjectType::Tree, .isStrong = false}, "birch fir oak palm pine spruce"},
    {{.object = ObjectType::Building, .isStrong = false},
     "barn building cabin cottage house hut mill roof shed tavern tower wall windmill"},
};
// clang-format on

const std::map<std::string_view, NameHint>& getVocabulary() {
    static const auto kVocabulary = [] {
        std::map<std::string_view, NameHint> vocabulary;
        for (const WordList& list : kWordLists) {
            for (const auto word : std::views::split(list.words, ' '))
                vocabulary.emplace(std::string_view(word), list.hint);
        }
        return vocabulary;
    }();
    return kVocabulary;
}

/// Nothing is built of these: a "water tower" is a tower.
bool isOnlyQualifier(const NameHint& hint) {
    return hint.material == "water" || hint.material == "path" || hint.material == "air";
}

bool isUpperCase(char character) {
    return character >= 'A' && character <= 'Z';
}

bool isLowerCase(char character) {
    return character >= 'a' && character <= 'z';
}

/// In lower case: "SM_WoodWall01" gives "sm", "wood" and "wall", and "MWood" gives "m" and "wood".
std::vector<std::string> splitIntoWords(std::string_view name) {
    std::vector<std::string> words;
    char previous = ' ';
    for (std::size_t index = 0; index < name.size(); previous = name[index++]) {
        const char character = name[index];
        if (!isLowerCase(character) && !isUpperCase(character))
            continue;
        const bool precedesLowerCase = index + 1 < name.size() && isLowerCase(name[index + 1]);
        const bool continuesWord = isLowerCase(character)
                                       ? isLowerCase(previous) || isUpperCase(previous)
                                       : isUpperCase(previous) && !precedesLowerCase;
        if (!continuesWord)
            words.emplace_back();
        words.back() += toLowerAscii(character);
    }
    return words;
}

} // namespace

std::optional<NameHint> findNameHint(std::string_view name) {
    const auto& vocabulary = getVocabulary();
    std::optional<NameHint> hint;
    for (const std::string_view word : splitIntoWords(name)) {
        auto found = vocabulary.find(word);
        if (found == vocabulary.end() && word.ends_with('s'))
            found = vocabulary.find(word.substr(0, word.size() - 1));
        if (found != vocabulary.end() &&
            (found->second.isStrong || !hint || !hint->isStrong || isOnlyQualifier(*hint)))
            hint = found->second;
    }
    return hint;
}

bool matchesPattern(std::string_view name, std::string_view pattern) {
    // On a mismatch, the last `*` takes one more character.
    std::size_t afterStar = 0;
    std::size_t starEnd = 0;
    std::size_t next = 0;
    for (std::size_t index = 0; index < name.size();) {
        if (next < pattern.size() && pattern[next] == '*') {
            afterStar = ++next;
            starEnd = index;
        } else if (next < pattern.size() &&
                   toLowerAscii(pattern[next]) == toLowerAscii(name[index])) {
            ++next;
            ++index;
        } else if (afterStar > 0) {
            next = afterStar;
            index = ++starEnd;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

std::string makeCopyPattern(std::string_view name) {
    const std::size_t stemLength = name.find_last_not_of("0123456789._-() ") + 1;
    if (stemLength == 0 || stemLength == name.size())
        return std::string(name);
    return std::string(name.substr(0, stemLength)) + '*';
}

} // namespace wildfire::gltf
