break 11 if threadIdx.x == 40 && blockIdx.x == 1
run
info cuda threads
cuda thread 50
print i
print threadIdx.x
backtrace
python
for refused in ["cuda thread (3,0)", "cuda block 3"]:
    try:
        gdb.execute(refused)
    except gdb.error as error:
        print(error)
end
finish
# Short of the exit, which gdb 13 may take for an error if other threads are slow to end.
break 29
continue
print out[133]
