// A checker for the two formats that have several right outputs. It tells them apart by the input.
//
//   acwing843   the input is a size; the output has every placement once, as rows of `.` and `Q`, in any order
//   partial     each board is a size and a column or 0 for each row; the output has any completion, or -1
//
// It needs no other file, and tells the judges' conventions apart by its third argument.
//
//   Luogu, Hydro   checker INPUT OUTPUT ANSWER                  exits with 0 for right, and 1 for wrong
//   Kattis         checker INPUT ANSWER FEEDBACK_DIR < OUTPUT   exits with 42 for right, and 43 for wrong
//
// If the input or the answer file is at fault, it exits with 3.
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

typedef std::vector<int> Columns;
typedef std::vector<std::string> Words;
enum Verdict { RIGHT, WRONG, FAILED };

// Empty unless the judge is Kattis.
static std::string feedback_folder;

[[noreturn]] static void finish(Verdict verdict, const std::string &message) {
    const char *labels[] = {"ok ", "wrong answer ", "FAIL "};
    const int testlib_codes[] = {0, 1, 3}, kattis_codes[] = {42, 43, 3};
    std::cerr << labels[verdict] << message << std::endl;
    if (feedback_folder.empty()) std::exit(testlib_codes[verdict]);
    std::ofstream(feedback_folder + "/judgemessage.txt") << message << std::endl;
    std::exit(kattis_codes[verdict]);
}

// The words of the next line that has any. There are none at the end of the text.
static Words next_line(std::istream &text) {
    Words words;
    for (std::string line; words.empty() && std::getline(text, line);) {
        std::istringstream rest(line);
        for (std::string word; rest >> word;) words.push_back(word);
    }
    return words;
}

static void check_attacks(const Columns &queens) {
    for (size_t row = 0; row < queens.size(); row++)
        for (size_t above = 0; above < row; above++) {
            size_t across = std::abs(queens[row] - queens[above]);
            if (across == 0 || across == row - above) finish(WRONG, "two queens attack each other");
        }
}

static void check_all_placements(size_t size, std::istream &output, std::istream &answer) {
    size_t wanted_rows = 0;
    while (!next_line(answer).empty()) wanted_rows++;
    std::set<Columns> seen;
    Columns queens;
    for (Words line; !(line = next_line(output)).empty();) {
        std::string row(size, '.');
        size_t column = line[0].find('Q');
        if (column < size) row[column] = 'Q';
        if (column >= size || line != Words(1, row)) finish(WRONG, "a line is not a row with one queen");
        queens.push_back(column);
        if (queens.size() < size) continue;
        check_attacks(queens);
        if (!seen.insert(queens).second) finish(WRONG, "a placement is repeated");
        queens.clear();
    }
    if (!queens.empty() || seen.size() * size < wanted_rows) finish(WRONG, "a placement is missing or cut short");
    if (seen.size() * size > wanted_rows) finish(FAILED, "the answer file lacks a placement");
}

static void check_completion(const Columns &given, const Words &line, const Words &answer) {
    const Words none(1, "-1");
    if (answer.empty()) finish(FAILED, "the answer file is too short");
    if (line == none && answer != none) finish(WRONG, "it says -1, but there is a completion");
    if (line == none) return;
    if (line.size() != given.size()) finish(WRONG, "a line does not have one column for each row");
    Columns queens;
    for (size_t row = 0; row < given.size(); row++) {
        int column = given.size();
        while (column > 0 && std::to_string(column) != line[row]) column--;
        if (column == 0) finish(WRONG, "a word is not a column of the board");
        if (given[row] != 0 && given[row] != column) finish(WRONG, "a given queen is moved");
        queens.push_back(column);
    }
    check_attacks(queens);
    if (answer == none) finish(FAILED, "the answer file says -1, but there is a completion");
}

int main(int count, char **arguments) {
    if (count < 4) finish(FAILED, "it takes three arguments");
    struct stat third;
    bool is_kattis = stat(arguments[3], &third) == 0 && (third.st_mode & S_IFMT) == S_IFDIR;
    if (is_kattis) feedback_folder = arguments[3];
    std::ifstream input(arguments[1]), answer(arguments[is_kattis ? 2 : 3]), output_file;
    if (!is_kattis) output_file.open(arguments[2]);
    std::istream &output = is_kattis ? std::cin : output_file;

    Columns numbers;
    for (int number; input >> number;) numbers.push_back(number);
    if (numbers.empty() || numbers[0] < 1 || !answer) finish(FAILED, "cannot read the input or the answer file");
    if (numbers.size() == 1) {
        check_all_placements(numbers[0], output, answer);
        finish(RIGHT, "all placements are there");
    }
    for (Columns::iterator size = numbers.begin(); size != numbers.end() && *size > 0; size += *size + 1) {
        if (numbers.end() - size <= *size) finish(FAILED, "the input is cut short");
        check_completion(Columns(size + 1, size + 1 + *size), next_line(output), next_line(answer));
    }
    if (!next_line(output).empty()) finish(WRONG, "there is more output than boards");
    finish(RIGHT, "each board has its answer");
}
