// Runs one block on each case of a `saber vectors` folder, and dumps its outputs for `saber diff`.
//
//     vvp files_tb +block=mul-q|add-round +vectors=DIR +dumps=DIR

`default_nettype none

module files_tb;

  harness h ();

  reg [8*256-1:0] block, vectors, dumps, label, path;
  integer cases, in_bytes, s_bytes, out_bytes;

  // A line of cases.txt has a label, and then the bytes of each input and of the output.
  task multiply;
    begin
      if ($fscanf(cases, "%d %d %d", in_bytes, s_bytes, out_bytes) != 3) $fatal(1, "not mul-q");
      $sformat(path, "%0s/%0s.a.hex", vectors, label);
      $readmemh(path, h.in_memory, 0, in_bytes / 8 - 1);
      $sformat(path, "%0s/%0s.s.hex", vectors, label);
      $readmemh(path, h.s_memory, 0, s_bytes / 8 - 1);
      h.launch(0, in_bytes / 416);
    end
  endtask

  task round;
    begin
      if ($fscanf(cases, "%d %d", in_bytes, out_bytes) != 2) $fatal(1, "not add-round");
      $sformat(path, "%0s/%0s.in.hex", vectors, label);
      $readmemh(path, h.in_memory, 0, in_bytes / 8 - 1);
      h.launch(1, in_bytes / 512);
    end
  endtask

  initial begin
    if (!$value$plusargs("block=%s", block)) $fatal(1, "+block=NAME is missing");
    if (!$value$plusargs("vectors=%s", vectors)) $fatal(1, "+vectors=DIR is missing");
    if (!$value$plusargs("dumps=%s", dumps)) $fatal(1, "+dumps=DIR is missing");
    $sformat(path, "%0s/cases.txt", vectors);
    cases = $fopen(path, "r");
    if (cases == 0) $fatal(1, "cannot open %0s", path);

    h.power_on;
    while ($fscanf(cases, "%s", label) == 1) begin
      case (block)
        "mul-q": multiply;
        "add-round": round;
        default: $fatal(1, "the design has no block %0s", block);
      endcase
      while (h.busy) h.tick;
      $sformat(path, "%0s/%0s.out.hex", dumps, label);
      $writememh(path, h.out_memory, 0, out_bytes / 8 - 1);
    end
    $fclose(cases);
    $finish;
  end

endmodule
