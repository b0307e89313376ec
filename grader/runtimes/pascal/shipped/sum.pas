program Sum;

var
  Left, Right: LongInt;

begin
  ReadLn(Left, Right);
  WriteLn(Left + Right)
end.
