module solver
  implicit none
  interface
    subroutine spend(ms) bind(c)
      integer, value :: ms
    end subroutine
  end interface
contains
  subroutine relax(cells)
    use omp_lib
    real, intent(inout) :: cells(:)
    integer(omp_lock_kind) :: lock
    integer :: i
    call omp_init_lock(lock)
    !$omp parallel ! region
    !$omp workshare
    cells = cells + 1
    cells(1) = 5
    !$omp end workshare
    !$omp do schedule(dynamic)
    do i = 1, 8
      call omp_set_lock(lock)
      call spend(10)
      call omp_unset_lock(lock)
    end do
    !$omp single
    do i = 1, 4
      !$omp task ! spawns
      call spend(5)
      !$omp end task
    end do
    !$omp end single
    !$omp end parallel
  end subroutine
end module

program main
  use solver
  real :: cells(100) = 0
  call relax(cells)
  print '(i0)', nint(sum(cells))
end program
