package grader;

/** Where a case enters the solution. */
interface Entry {
    /** Runs the case, and gives the encoded reply. */
    byte[] answer(CaseRun run) throws ReflectiveOperationException;
}
