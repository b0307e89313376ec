{ Every program uses this unit, which tells the judge that the system refused it memory. }
unit grader_refusals;
{$mode objfpc}

interface

implementation

uses BaseUnix;

const
  { As in launch/inside/protocol.hpp. }
  NotesFd = 7;
  RefusedMemory: array[0..1] of Char = ('M', #0);

var
  Usual, Counting: TMemoryManager;

{ An allocation that is refused never returns. }
threadvar
  Unanswered: PtrInt;

function CountedGet(Size: PtrUInt): Pointer;
begin
  Inc(Unanswered);
  Result := Usual.GetMem(Size);
  Dec(Unanswered);
end;

function CountedAlloc(Size: PtrUInt): Pointer;
begin
  Inc(Unanswered);
  Result := Usual.AllocMem(Size);
  Dec(Unanswered);
end;

function CountedReAlloc(var Memory: Pointer; Size: PtrUInt): Pointer;
begin
  Inc(Unanswered);
  Result := Usual.ReAllocMem(Memory, Size);
  Dec(Unanswered);
end;

initialization
  GetMemoryManager(Usual);
  Counting := Usual;
  Counting.GetMem := @CountedGet;
  Counting.AllocMem := @CountedAlloc;
  Counting.ReAllocMem := @CountedReAlloc;
  SetMemoryManager(Counting);

finalization
  if Unanswered > 0 then FpWrite(NotesFd, RefusedMemory, SizeOf(RefusedMemory));
end.
