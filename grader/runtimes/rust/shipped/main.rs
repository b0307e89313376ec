fn main() {
    solution::serve_judge();
}
