// For files that only support other tests, and include no framework.

#include "report.hpp"

int main(int count, char** words) {
    grader_tests::Report::get().take_request(count, words);
    grader_tests::Report::get().end_offers();
}
